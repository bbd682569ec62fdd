import { points } from "../../keeping/vault.js";

export default async function listRestorePoints(_, bridge) {
  const listed = (await points().catch(() => [])).map(({ when, texts }) => ({
    when,
    label: new Date(when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
    characters: Object.keys(texts).filter((key) => key.startsWith("vulcania:character:")).length,
  }));
  bridge.send("pages.settings.restore_points.show", { points: listed });
}
