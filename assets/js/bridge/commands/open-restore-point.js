import { backupOf } from "../../keeping/backup.js";
import { pointAt } from "../../keeping/vault.js";

export default async function openRestorePoint({ when }, bridge) {
  bridge.send("pages.settings.restore_points.compare", { backup: backupOf((await pointAt(when)) ?? {}) });
}
