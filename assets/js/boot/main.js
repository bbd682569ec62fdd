// The page's entry point: shows the last-viewed page at once, starts Python, then caches the app for offline use.
import { bridge } from "../bridge/bridge.js";
import { storage, takePointBeforeUpgrade } from "../bridge/storage.js";
import { SAVED } from "../live/saved.js";
import { chosen, starting, watcher } from "./interpreter.js";
import { loading } from "./loading.js";
import { keepOffline } from "./offline.js";
import { startPython } from "./python.js";

const mainScript = document.querySelector('script[type="py"]');
// PyScript opens a database that the app never uses. A browser that blocks storage refuses it with one of these.
const STORAGE_BLOCKED = ["SecurityError", "UnknownError", "InvalidStateError"];

function onProgress(downloaded) {
  loading.advance(0.05 + 0.7 * downloaded, downloaded < 1 ? "Fetching the engine…" : "Raising steam…");
}

/** Have PyScript install the app, unless the snapshot holds it, and run the main script. */
async function runPyScript(start) {
  const config = JSON.parse(mainScript.getAttribute("config"));
  if (start === "warm") delete config.packages;
  mainScript.setAttribute("config", JSON.stringify(config));
  const listening = new AbortController();
  const failure = new Promise((_, reject) => {
    // PyScript gives no promise for its start: it logs a Python error, and leaves any other unhandled.
    const unhandled = (event) => (STORAGE_BLOCKED.includes(event.reason?.name) ? event.preventDefault() : reject(event.reason));
    addEventListener("unhandledrejection", unhandled, { signal: listening.signal });
    import("@pyscript/core").then(({ hooks }) => {
      hooks.main.onReady.add(({ io }) => (io.stderr = reject));
      hooks.main.codeBeforeRun.clear(); // it only disables `input`
      hooks.worker.onBeforeRunAsync.clear(); // PyScript would `eval` it, which the page's policy forbids
    }, reject);
  });
  await Promise.race([bridge.connected, failure]).finally(() => listening.abort());
}

/** Resolves to the kind of start that ran, once the first page is drawn. */
async function startApp() {
  const [start] = await Promise.all([chosen, takePointBeforeUpgrade()]);
  try {
    await Promise.all([starting.then(() => loading.advance(0.85, "Opening the book…")), runPyScript(start)]);
    return start;
  } catch (error) {
    if (start === "plain") throw error;
    console.warn("The warm start failed, so this is a plain one.", error);
    const pyodide = await startPython({ start: "plain", onProgress });
    pyodide.runPython(mainScript.textContent);
    await bridge.connected;
    return "plain";
  }
}

async function main() {
  try {
    watcher.onProgress = onProgress;
    loading.begin({ slim: bridge.install() });
    const start = await startApp();
    loading.finish();
    document.documentElement.dataset.ready = start;
    if (storage.read(SAVED)) import("../live/table.js").then(({ step }) => step("resume", bridge));
  } catch (error) {
    loading.fail(error);
  }
  keepOffline();
}

if (!loading.unsupported) main();
