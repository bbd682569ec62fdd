// Gives a file, text or link to the player, and tells the app once that has worked.
import { withPictures } from "../../keeping/backup.js";
import copy from "./copy.js";
import download from "./download.js";

/** Android's share sheet refuses `.json`, and says so only once it is too late. Import judges by content. */
function share({ name, text }) {
  const json = new File([text], name, { type: "application/json" });
  const plain = new File([text], name.replace(/json$/, "txt"), { type: "text/plain" });
  const file = (/Android|Chrome/.test(navigator.userAgent) ? [plain] : [json, plain]).find((each) => navigator.canShare?.({ files: [each] }));
  return navigator.share(file ? { files: [file] } : { text });
}

const WAYS = { file: download, share, copy, link: copy };

export default async function handOver({ how, name, text, pictures, receipt }, bridge) {
  const file = pictures.length ? await withPictures(text, pictures) : { text };
  try {
    await WAYS[how]({ name, text: file.text });
  } catch ({ name: cause }) {
    if (cause !== "AbortError") bridge.send("framework.shell.refuse", { reason: "The browser would not do that. Export a file instead." });
    return;
  }
  if (file.shortfall) bridge.send("framework.shell.refuse", { reason: `That is not a whole copy. ${file.shortfall}` });
  else bridge.send("components.sharing.offer.sent", { how, ...receipt });
}
