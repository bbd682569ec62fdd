// localStorage for Python and the early picture. A browser that blocks it throws on the very first touch.

function attempt(use, otherwise) {
  try {
    return use(localStorage);
  } catch {
    return otherwise;
  }
}

export const storage = {
  keys: (prefix) => JSON.stringify(attempt((all) => Object.keys(all).filter((key) => key.startsWith(prefix)), [])),
  read: (key) => attempt((all) => all.getItem(key) ?? undefined),
  /** Without text, removes the key. Returns whether the browser took it. */
  write: (key, text) => attempt((all) => (text == null ? all.removeItem(key) : all.setItem(key, text), true), false),
};
