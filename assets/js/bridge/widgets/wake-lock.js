// Keeps the screen awake while its element is on the page. A browser drops the lock whenever the tab is hidden.
export default function wakeLock(element) {
  if (!navigator.wakeLock) return;
  let lock = null;

  function hold() {
    if (document.hidden) return;
    // A phone that is saving its battery says no, and then the screen just sleeps as usual.
    lock = navigator.wakeLock.request("screen").catch(() => null);
  }

  const leaving = new MutationObserver(async () => {
    if (element.isConnected) return;
    leaving.disconnect();
    document.removeEventListener("visibilitychange", hold);
    (await lock)?.release();
  });
  leaving.observe(document.querySelector("main"), { childList: true });
  document.addEventListener("visibilitychange", hold);
  hold();
}
