// Plays an encounter's fights in a Python of its own, so that the page's stays free for taps.
// It is first told how to start. Each later message calls a function of `simulation/worker.py`, and gets one answer.
import { startPython } from "../boot/python.js";

onmessage = ({ data: { start } }) => {
  const ready = startPython({ start }).then((pyodide) => pyodide.pyimport("vulcania_web.pages.narrator.simulation.worker"));
  onmessage = async ({ data: [name, ...values] }) => {
    try {
      postMessage(JSON.parse((await ready)[name](...values)));
    } catch (error) {
      postMessage({ failure: String(error) });
    }
  };
};
