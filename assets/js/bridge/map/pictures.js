// A map's picture as the players may have it: whole, or with all that they have not seen painted out.
import { decoded } from "../../keeping/pictures.js";
import { pictures } from "../../keeping/vault.js";

const LONGEST_SIDE_PX = 3072;

async function cutOut(address, { box: [left, top, right, bottom], path }) {
  const picture = await decoded(address);
  const scale = Math.min(1, LONGEST_SIDE_PX / Math.max(picture.width, picture.height));
  const canvas = Object.assign(document.createElement("canvas"), { width: Math.ceil(picture.width * scale), height: Math.ceil(picture.height * scale) });
  const context = canvas.getContext("2d");
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(canvas.width / (right - left), canvas.height / (bottom - top));
  context.translate(-left, -top);
  context.clip(new Path2D(path));
  context.drawImage(picture, left, top, right - left, bottom - top);
  return canvas.toDataURL("image/jpeg", 0.8);
}

/** The data address for an id, if this device has it. "ID~N" is made from the picture ID, and only with its `cut`. */
export async function pictureFor(id, cut) {
  const [source] = id.split("~");
  const found = await pictures([id, source]);
  return found[id] ?? (cut && found[source] ? cutOut(found[source], cut) : undefined);
}
