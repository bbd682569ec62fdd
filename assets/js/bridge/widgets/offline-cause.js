// Says why the app cannot open offline.
function cause() {
  const missing = document.documentElement.dataset.offlineMissing?.split("/").at(-1);
  if (!isSecureContext) return "That needs an HTTPS address.";
  if (missing) return `${missing} did not arrive intact. Reload with a good connection. If this stays, the host is holding that file back or changing it.`;
  return "The browser would not keep it, as in a private window or with storage full, or the connection broke. Reload to try again.";
}

export default function offlineCause(element) {
  function show() {
    if (element.isConnected) element.textContent = cause();
    else removeEventListener("offline-state", show);
  }
  addEventListener("offline-state", show);
  show();
}
