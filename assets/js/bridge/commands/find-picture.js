// Reads a picture that another device at the table has `asked` for, or else has Python ask for one that this one lacks.
import { pictureFor } from "../map/pictures.js";

export default async function findPicture({ id, cut, peer, asked }, bridge) {
  const image = (await pictureFor(id, cut)) ?? "";
  if (asked === Boolean(image)) bridge.report("live.wire.found_picture", { peer, id, image });
}
