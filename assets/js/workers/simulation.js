// Plays an encounter's fights in a Python of its own, so that the page's stays free for taps.
import { startPython } from "../boot/python.js";

const PROGRESS_MS = 100;
let toldAt = 0;

function onProgress(share) {
  if (performance.now() - toldAt < PROGRESS_MS) return;
  toldAt = performance.now();
  postMessage({ share });
}

onmessage = async ({ data: { request, start } }) => {
  try {
    const pyodide = await startPython({ start });
    pyodide.pyimport("vulcania_web.pages.narrator.simulation.worker").work(request, onProgress, (news) => postMessage({ news: JSON.parse(news) }));
  } catch (error) {
    postMessage({ news: { failure: String(error) } });
  }
};
