// Keeps the screen awake while its element is on the page.
import { keepAwake } from "../awake.js";

export default function wakeLock(element) {
  const release = keepAwake();
  const leaving = new MutationObserver(() => {
    if (element.isConnected) return;
    leaving.disconnect();
    release();
  });
  leaving.observe(document.querySelector("main"), { childList: true, subtree: true });
}
