import { changesSince } from "../../keeping/point-changes.js";
import { points } from "../../keeping/vault.js";

export default async function listRestorePoints(_, bridge) {
  const taken = await points().catch(() => null);
  if (!taken) return bridge.send("framework.shell.refuse", { reason: "This browser would not read the restore points. Reload the page and try again." });
  const listed = taken.map((point, place) => ({
    when: point.when,
    label: new Date(point.when).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" }),
    characters: Object.keys(point.texts).filter((key) => key.startsWith("vulcania:character:")).length,
    changes: changesSince(taken[place + 1], point),
  }));
  bridge.send("pages.settings.restore_points.show", { points: listed });
}
