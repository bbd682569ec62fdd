// Taking in a picture from the player's own files.
import { onFileChosen } from "./choosing.js";
import { keepPicture } from "./vault.js";

async function scaled(file, side, square) {
  const picture = await createImageBitmap(file);
  const shorter = Math.min(picture.width, picture.height);
  const [width, height] = square ? [shorter, shorter] : [picture.width, picture.height];
  const scale = Math.min(1, side / Math.max(width, height));
  const canvas = Object.assign(document.createElement("canvas"), { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
  const context = Object.assign(canvas.getContext("2d"), { fillStyle: "#f4ecdc", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, canvas.width, canvas.height);
  // A face is usually near the top of a tall picture.
  context.drawImage(picture, (picture.width - width) / 2, (picture.height - height) / 5, width, height, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/jpeg", 0.8);
}

/** Scales each picture chosen in a file field down to `side` pixels, stores it, and calls `stored` with its new id. */
export function takePictures(input, bridge, { side, square = false }, stored) {
  onFileChosen(input, async (file) => {
    const id = [...crypto.getRandomValues(new Uint8Array(6))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    let reason = "That file is not a picture that this browser can read.";
    try {
      const image = await scaled(file, side, square);
      reason = "This browser would not store the picture.";
      await keepPicture(id, image);
    } catch {
      return bridge.send("framework.shell.refuse", { reason });
    }
    stored(id);
  });
}
