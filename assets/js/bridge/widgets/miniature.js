// Draws a map's picture small. One is decoded at a time, as each may fill much of a phone's memory.
import { decoded } from "../../keeping/pictures.js";
import { pictures } from "../../keeping/vault.js";

const WIDTH_PX = 480;
let turn;

async function paint(canvas) {
  const { picture: id } = canvas.dataset;
  const address = (await pictures([id]))[id];
  if (!address) return;
  const picture = await decoded(address);
  const scale = WIDTH_PX / Math.max(picture.width, picture.height);
  Object.assign(canvas, { width: Math.ceil(picture.width * scale), height: Math.ceil(picture.height * scale) });
  Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" }).drawImage(picture, 0, 0, canvas.width, canvas.height);
}

export default function miniature(canvas) {
  // A picture that will not decode leaves its card plain.
  turn = Promise.resolve(turn).then(() => paint(canvas)).catch(() => {});
}
