// The last page as it was drawn, to show while Python starts. It is dropped before each action and taken again
// once the result is on screen, so it is never older than the saved records.
import { storage } from "./storage.js";

const KEY = "vulcania-picture";
let waiting = null;

function save() {
  if (waiting) storage.write(KEY, waiting);
  waiting = null;
}

addEventListener("pagehide", save);

export function takePicture({ route, theme, page }) {
  waiting = `${route}\n${theme}\n${page}`;
  if (document.hidden) save();
  else requestAnimationFrame(() => setTimeout(save));
}

export function dropPicture() {
  waiting = null;
  storage.write(KEY);
}

export function lastPicture() {
  const [, route, theme, page] = /^(.*)\n(.*)\n([^]*)$/.exec(storage.read(KEY) ?? "") ?? [];
  return { route, theme, page };
}
