// Crops the chosen picture to a small square, stores it, and gives the character its id.
import { keepPortrait } from "../../keeping/vault.js";

const SIDE = 256;

async function scaled(file) {
  const picture = await createImageBitmap(file);
  const side = Math.min(picture.width, picture.height);
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  const context = Object.assign(canvas.getContext("2d"), { fillStyle: "#f4ecdc", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, SIDE, SIDE);
  // A face is usually near the top of a tall picture.
  context.drawImage(picture, (picture.width - side) / 2, (picture.height - side) / 5, side, side, 0, 0, SIDE, SIDE);
  return canvas.toDataURL("image/jpeg", 0.82);
}

export default function pickPortrait(input, bridge) {
  async function read() {
    const [file] = input.files;
    if (!file) return;
    input.value = "";
    const portrait = [...crypto.getRandomValues(new Uint8Array(6))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    let reason = "That file is not a picture that this browser can read.";
    try {
      const image = await scaled(file);
      reason = "This browser would not store the picture.";
      await keepPortrait(portrait, image);
    } catch {
      return bridge.send("shell.refuse", { reason });
    }
    bridge.send("keeping.portrait.choose", { id: input.dataset.character, portrait });
  }
  input.addEventListener("change", read);
  read();
}
