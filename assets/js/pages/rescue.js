// Exports everything, with no Python and no knowledge of what the records mean. It changes nothing.
import { storedTexts } from "../bridge/storage.js";
import { backupOf, withPictures } from "../keeping/backup.js";
import { saveFile, wasCancelled } from "../keeping/giving.js";
import { changesSince } from "../keeping/point-changes.js";
import { points } from "../keeping/vault.js";

const texts = storedTexts();
const count = (all, prefix) => Object.keys(all).filter((key) => key.startsWith(prefix)).length;
const summary = (all) => `Characters: ${count(all, "vulcania:character:")}. Records in all: ${count(all, "")}.`;
const found = count(texts, "") ? summary(texts) : "This browser holds no records for this site.";

async function fileOf(all) {
  const { text, shortfall } = await withPictures(backupOf(all));
  document.getElementById("found").textContent = shortfall ? `The export has every record. ${shortfall}` : found;
  return text;
}

async function save(all, when) {
  const file = { name: `vulcania-backup-${new Date(when).toISOString().slice(0, 10)}.json`, text: await fileOf(all) };
  await saveFile(file).catch((error) => {
    if (!wasCancelled(error)) document.getElementById("found").textContent = "The browser would not save it. Show it as text, and copy that.";
  });
}

document.getElementById("found").textContent = found;
document.getElementById("export").onclick = () => save(storedTexts(), Date.now());
document.getElementById("as-text").ontoggle = async () => (document.querySelector("textarea").value = await fileOf(storedTexts()));

points().then((taken) => {
  const section = document.getElementById("points");
  section.hidden = !taken.length;
  for (const [place, point] of taken.entries()) {
    const row = section.querySelector("template").content.cloneNode(true);
    row.querySelector("span").textContent = new Date(point.when).toLocaleString();
    row.querySelector("small").textContent = `${summary(point.texts)} ${changesSince(taken[place + 1], point)}`;
    row.querySelector("button").onclick = () => save(point.texts, point.when);
    section.querySelector("ul").append(row);
  }
}, console.warn);
