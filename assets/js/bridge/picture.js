// The last page as it was drawn, to show while Python starts. It is dropped before each action and taken again
// after it, so it is never older than the saved records.
import { storage } from "./storage.js";

const KEY = "vulcania-picture";

export function takePicture({ route, theme, page }) {
  storage.write(KEY, `${route}\n${theme}\n${page}`);
}

export function dropPicture() {
  storage.write(KEY);
}

export function lastPicture() {
  const [, route, theme, page] = /^(.*)\n(.*)\n([^]*)$/.exec(storage.read(KEY) ?? "") ?? [];
  return { route, theme, page };
}
