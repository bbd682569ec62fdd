// Taking in a picture from the player's own files.
import { onFileChosen } from "./choosing.js";
import { keepPicture } from "./vault.js";

/** 100 pixels to a square on a map of 48. */
export const MAP_SIDE_PX = 4800;
/** An iPad draws nothing on a larger canvas. */
const MOST_PIXELS = 16_000_000;

export async function decoded(address) {
  const image = Object.assign(new Image(), { src: address });
  await image.decode();
  return image;
}

/** An SVG is drawn as an image, so its scripts never run and it fetches nothing. Only its pixels are kept. */
async function drawnSvg(file, side) {
  const svg = new DOMParser().parseFromString((await file.text()).trim(), "image/svg+xml").documentElement;
  const box = svg.viewBox.baseVal;
  const [width, height] = box?.width ? [box.width, box.height] : [svg.width.baseVal.value, svg.height.baseVal.value];
  if (!box?.width) svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.setAttribute("width", Math.round((side * width) / Math.max(width, height)));
  svg.setAttribute("height", Math.round((side * height) / Math.max(width, height)));
  return decoded(`data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`);
}

/** A picture, or the part of it in `crop`, as a JPEG's data address, with its width and height. */
export function scaled(picture, side, crop = [0, 0, picture.width, picture.height]) {
  const [, , width, height] = crop;
  const scale = Math.min(1, side / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
  const canvas = Object.assign(document.createElement("canvas"), { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
  const context = Object.assign(canvas.getContext("2d"), { fillStyle: "#f4ecdc", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(picture, ...crop, 0, 0, canvas.width, canvas.height);
  return { image: canvas.toDataURL("image/jpeg", 0.8), width: canvas.width, height: canvas.height };
}

/** Calls `read` with each picture chosen in a file field. An SVG is drawn `side` pixels long. */
export function onPictureChosen(input, bridge, side, read) {
  const refuse = () => bridge.send("framework.shell.refuse", { reason: "That file is not a picture that this browser can read." });
  onFileChosen(input, (file) => createImageBitmap(file).catch(() => drawnSvg(file, side)).then(read, refuse));
}

/** Scales a picture down to `side` pixels, stores it, and calls `stored` with its new id and size. */
export async function storePicture(picture, bridge, { side, crop }, stored) {
  const id = [...crypto.getRandomValues(new Uint8Array(6))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  let small;
  try {
    small = scaled(picture, side, crop);
    await keepPicture(id, small.image);
  } catch {
    return bridge.send("framework.shell.refuse", { reason: "This browser would not store the picture." });
  }
  stored(id, small);
}

/** Stores each picture chosen in a file field, whole. */
export function takePictures(input, bridge, { side }, stored) {
  onPictureChosen(input, bridge, side, (picture) => storePicture(picture, bridge, { side }, stored));
}
