// Reads a picture that another device at the table has `asked` for, or else has Python ask for one that this one lacks.
import { pictures } from "../../keeping/vault.js";

export default async function findPicture({ id, peer, asked }, bridge) {
  const image = (await pictures([id]))[id] ?? "";
  if (asked === Boolean(image)) bridge.report("live.wire.found_picture", { peer, id, image });
}
