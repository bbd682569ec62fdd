// Runs before each timed page's own scripts, and notes when things happen.
window.probe = { taps: [] };

// A message posted from an animation frame arrives once that frame has been drawn.
const afterPaint = (callback) =>
  requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => callback(performance.now());
    port2.postMessage(null);
  });

probe.afterPaint = afterPaint;

probe.ready = new Promise((resolve) => {
  new MutationObserver((_, observer) => {
    if (!document.documentElement?.dataset.ready) return;
    observer.disconnect();
    resolve(performance.now());
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-ready"] });
});

// The app's page, or the static page's heading, is on screen.
probe.picture = new Promise((resolve) => {
  new MutationObserver((_, observer) => {
    if (!document.querySelector("#app > *, body > h1")) return;
    observer.disconnect();
    afterPaint(resolve);
  }).observe(document, { subtree: true, childList: true });
});

// From the finger lifting to the next frame drawn after the click's handlers have run. The map acts without a click.
const timeTap = ({ timeStamp }) => probe.taps.push(new Promise((resolve) => afterPaint((now) => resolve(now - timeStamp))));
addEventListener("click", timeTap, true);
addEventListener("pointerup", (event) => event.target.closest(".map-frame") && timeTap(event), true);

// From a key going down to the next frame drawn after its input has been handled.
addEventListener("keydown", ({ timeStamp }) => (probe.keyDown = timeStamp), true);
addEventListener("input", () => (probe.key = new Promise((resolve) => afterPaint((now) => resolve(now - probe.keyDown)))), true);
