// The page's side of working offline. A new build takes over at the next reload, which only the player asks for.
import { siteUrl } from "./files.js";

const root = document.documentElement;
const UPDATE_CHECK_INTERVAL = 60 * 60 * 1000;

function offerUpdate(available) {
  const notice = document.getElementById("update");
  notice.querySelector("[data-reload]").onclick = () => location.reload();
  notice.querySelector("[data-dismiss]").onclick = () => (notice.hidden = true);
  notice.hidden = !available;
}

/** An installed app may stay open for weeks, and browsers look for a new build only when a page loads. */
function checkOnReturn(registration) {
  let checked = Date.now();
  document.addEventListener("visibilitychange", () => {
    if (document.hidden || Date.now() - checked < UPDATE_CHECK_INTERVAL) return;
    checked = Date.now();
    registration.update().catch(() => {}); // offline
  });
}

/** `<html data-offline>` is "pending", "ready" or "unavailable". `data-offline-missing` names a file that did not come. */
function mark(state, missing) {
  root.dataset.offline = state;
  if (missing) root.dataset.offlineMissing = missing;
  else if (state !== "unavailable") delete root.dataset.offlineMissing;
  dispatchEvent(new Event("offline-state"));
}

/** Cache the build, and keep `<html>` true about it. */
export async function keepOffline() {
  mark("pending");
  const unavailable = () => mark("unavailable");
  try {
    const { serviceWorker } = navigator;
    const build = document.querySelector('meta[name="build"]').content;
    const script = siteUrl("sw.js");
    // Until this app's worker takes over, the page may be under that of another app higher up the same host.
    const ask = (worker) => worker?.scriptURL === script && worker.postMessage({ build });
    serviceWorker.onmessage = ({ data }) => {
      mark(data.complete ? "ready" : "unavailable", data.missing);
      offerUpdate(data.complete && data.build !== build);
    };
    serviceWorker.oncontrollerchange = () => ask(serviceWorker.controller);
    addEventListener("offline-wanted", () => serviceWorker.controller && (mark("pending"), ask(serviceWorker.controller)));
    serviceWorker.ready.then(({ active }) => ask(active));
    const registration = await serviceWorker.register(script);
    registration.installing?.addEventListener("statechange", ({ target }) => {
      if (target.state === "redundant" && !registration.active) unavailable();
    });
    checkOnReturn(registration);
  } catch {
    if (root.dataset.offline === "pending") unavailable(); // plain HTTP, or a private window
  }
}
