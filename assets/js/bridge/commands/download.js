// Saves text as a file.
import { saveFile, wasCancelled } from "../../keeping/giving.js";

export default function download(file, bridge) {
  return saveFile(file).catch((error) => {
    if (!wasCancelled(error)) bridge.send("framework.shell.refuse", { reason: "Not saved: the browser would not allow it." });
  });
}
