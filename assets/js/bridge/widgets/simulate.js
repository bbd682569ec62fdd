// Starts the simulator's workers once its button has been in view for a moment, so that a tap need not wait for them.
// Only a device that says it has memory to spare does so, and only where a Python starts quickly.
import { muster, rest } from "../simulators.js";

const IN_VIEW_MS = 500;
const LEAST_GIGABYTES = 4;

export default function simulate(button) {
  let timer;
  const watcher = new IntersectionObserver((entries) => {
    clearTimeout(timer);
    if (entries.at(-1).isIntersecting) timer = setTimeout(getReady, IN_VIEW_MS);
  });

  function getReady() {
    watcher.disconnect();
    const affordable = navigator.deviceMemory >= LEAST_GIGABYTES && document.documentElement.dataset.ready === "warm";
    if (affordable && button.matches("#simulation [data-widget=simulate]")) rest(muster());
  }

  watcher.observe(button);
}
