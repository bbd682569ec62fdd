// Stores the portraits that came in a file.
import { keepPortrait } from "../../keeping/vault.js";

export default async function keepPortraits({ portraits }, bridge) {
  try {
    await Promise.all(Object.entries(portraits).map(([id, image]) => keepPortrait(id, image)));
    dispatchEvent(new Event("portraits"));
  } catch {
    bridge.send("shell.refuse", { reason: "Imported, but this browser would not store the portraits." });
  }
}
