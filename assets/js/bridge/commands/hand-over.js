// Gives a file, text or link to the player, and tells the app once that has worked.
import { enclosing, withPictures } from "../../keeping/backup.js";
import { copyText, saveFile, shareFile, wasCancelled } from "../../keeping/giving.js";
import { images as portraits } from "../widgets/portrait.js";

/** The file with its pictures. It is a promise only if they must be read, since that takes it past the tap. */
function assembled(text, ids) {
  const inHand = Object.fromEntries(ids.map((id) => [id, portraits.get(id)]));
  return Object.values(inHand).every(Boolean) ? { text: enclosing(text, inHand) } : withPictures(text, ids);
}

const onceReady = (file, use) => (file instanceof Promise ? file.then(use) : use(file));

function give(how, name, file) {
  if (how === "copy" || how === "link") return copyText(onceReady(file, ({ text }) => text));
  return onceReady(file, ({ text }) => (how === "share" ? shareFile : saveFile)({ name, text }));
}

export default async function handOver({ how, name, text, pictures, receipt }, bridge) {
  const refuse = (reason) => bridge.send("framework.shell.refuse", { reason });
  const file = assembled(text, pictures);
  try {
    await give(how, name, file);
  } catch (error) {
    if (!wasCancelled(error)) refuse(`The browser would not do that. ${how === "file" ? "Copy it as text" : "Export a file"} instead.`);
    return;
  }
  const { shortfall } = await file;
  if (shortfall) refuse(`That is not a whole copy. ${shortfall}`);
  else bridge.send("components.sharing.offer.sent", { how, ...receipt });
}
