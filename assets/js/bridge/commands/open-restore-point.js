import { backupOf } from "../../keeping/backup.js";
import { pointAt } from "../../keeping/vault.js";

export default async function openRestorePoint({ when }, bridge) {
  const texts = await pointAt(when).catch(() => null);
  if (texts) bridge.send("pages.settings.restore_points.compare", { backup: backupOf(texts) });
  else bridge.send("framework.shell.refuse", { reason: "That restore point can no longer be read." });
}
