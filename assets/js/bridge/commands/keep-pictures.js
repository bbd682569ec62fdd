// Stores the pictures that came in a file.
import { keepPicture } from "../../keeping/vault.js";

export default async function keepPictures({ pictures }, bridge) {
  try {
    await Promise.all(Object.entries(pictures).map(([id, image]) => keepPicture(id, image)));
    dispatchEvent(new Event("pictures"));
  } catch {
    bridge.send("framework.shell.refuse", { reason: "Imported, but this browser would not store the pictures." });
  }
}
