// Stores the pictures that came in a file.
import { forgetPictures, realPicture } from "../../keeping/large-files.js";
import { keepPicture } from "../../keeping/vault.js";

export default async function keepPictures({ pictures }, bridge) {
  try {
    await Promise.all(Object.entries(pictures).map(([id, image]) => keepPicture(id, realPicture(image))));
    forgetPictures();
    dispatchEvent(new Event("pictures"));
  } catch {
    bridge.send("framework.shell.refuse", { reason: "Imported, but this browser would not store the pictures." });
  }
}
