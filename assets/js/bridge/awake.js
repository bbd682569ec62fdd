/**
 * Keeps the screen awake until the function that it returns is called. A browser drops the lock whenever the tab is
 * hidden, and WebKit grants none until the page has been tapped, so each tap asks again if there is none.
 */
export function keepAwake() {
  const wanted = new AbortController();
  let lock = null;

  function hold() {
    if (lock || document.hidden) return;
    lock = navigator.wakeLock?.request("screen");
    lock?.then(
      (held) => (held.onrelease = () => (lock = null)),
      () => (lock = null), // also a phone that is saving its battery, whose screen then sleeps as usual
    );
  }

  for (const event of ["visibilitychange", "click"]) document.addEventListener(event, hold, { capture: true, signal: wanted.signal });
  hold();
  return () => {
    wanted.abort();
    lock?.then((held) => held.release(), () => {});
  };
}
