// The last page as it was drawn, to show while Python starts. It is dropped before each action and taken again
// once the result is on screen, so it is never older than the saved records.
import { storage } from "./storage.js";

const KEY = "vulcania-picture";
// It has a hash that changes with the app. Another release's page may show other numbers, and actions that are gone.
const RELEASE = `${document.querySelector('script[type="py"]').getAttribute("config")}\n`;
let waiting = null;

function save() {
  if (waiting) storage.write(KEY, waiting);
  waiting = null;
}

addEventListener("pagehide", save);

export function takePicture({ route, theme, tabs, page }) {
  waiting = `${RELEASE}${route}\n${theme}\n${tabs}\n${page}`;
  if (document.hidden) save();
  else requestAnimationFrame(() => setTimeout(save));
}

export function dropPicture() {
  waiting = null;
  storage.write(KEY);
}

export function lastPicture() {
  const text = storage.read(KEY);
  const [, route, theme, tabs, page] = /^(.*)\n(.*)\n(.*)\n([^]*)$/.exec(text?.startsWith(RELEASE) ? text.slice(RELEASE.length) : "") ?? [];
  return { route, theme, tabs, page };
}
