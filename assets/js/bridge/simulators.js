// The simulator's workers. Each is a whole Python, so they are few, and rest only briefly between simulations.
import { workerUrl } from "../boot/files.js";

const MOST_WORKERS = 4;
const GIGABYTES_EACH = 2;
/** Safari and Firefox do not tell their memory. */
const GIGABYTES_ASSUMED = 4;
const REST_MS = 60_000;

let resting = null;

class Simulator {
  #worker = new Worker(workerUrl("simulation"), { type: "module" });
  #broken = new Promise((resolve) => {
    this.#worker.onerror = (error) => resolve({ failure: error.message ?? "Its program could not be loaded. Reload the app and try again." });
  });

  constructor() {
    this.#worker.postMessage({ start: new URLSearchParams(location.search).get("start") });
  }

  /** Calls a function of `simulation/worker.py`, one at a time. Once the worker is ended, no answer comes. */
  async call(...message) {
    this.#worker.postMessage(message);
    const answer = await Promise.race([this.#broken, new Promise((resolve) => (this.#worker.onmessage = ({ data }) => resolve(data)))]);
    if (answer.failure) throw new Error(answer.failure);
    return answer;
  }

  end() {
    this.#worker.terminate();
  }
}

/** Calls `gone` once the page has no element of this id. Returns a function that calls the watch off. */
export function whenGone(id, gone) {
  const watcher = new MutationObserver(() => {
    if (document.getElementById(id)) return;
    watcher.disconnect();
    gone();
  });
  watcher.observe(document.getElementById("app"), { childList: true, subtree: true, attributeFilter: ["id"] });
  return () => watcher.disconnect();
}

/** The workers that are resting, or else new ones. They are the caller's to `rest` or `dismiss`. */
export function muster() {
  if (resting) return resting.wake();
  const roomFor = Math.floor((navigator.deviceMemory ?? GIGABYTES_ASSUMED) / GIGABYTES_EACH);
  const length = Math.max(1, Math.min(MOST_WORKERS, navigator.hardwareConcurrency, roomFor));
  return Array.from({ length }, () => new Simulator());
}

export const dismiss = (workers) => workers.forEach((worker) => worker.end());

/** Keeps workers for the next simulation, for a minute and while its panel is on the page. */
export function rest(workers) {
  const letGo = () => dismiss(muster());
  const [timer, callOff] = [setTimeout(letGo, REST_MS), whenGone("simulation", letGo)];
  resting = {
    wake() {
      clearTimeout(timer);
      callOff();
      resting = null;
      return workers;
    },
  };
}
