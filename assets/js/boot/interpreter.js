// Starts Python as the page's first act, while the rest of it loads. pyscript.toml names this as the interpreter.
import { chooseStart, startInterpreter } from "./python.js";

export { version } from "./python.js";

/** The page sets `onProgress` once it has a loading screen. */
export const watcher = { onProgress() {} };

export const chosen = chooseStart(new URLSearchParams(location.search).get("start"));
export const starting = chosen.then((start) => startInterpreter(start, (share) => watcher.onProgress(share)));

// The page deals with a failure, and PyScript is left waiting.
const started = starting.catch(() => new Promise(() => {}));

export const loadPyodide = () => started;
