// What this browser can do, marked on <html> for keeping.css: data-ios, -installed, -installable, -sharable, -persistent.
const mark = (name, on) => document.documentElement.toggleAttribute(`data-${name}`, Boolean(on));
let installPrompt = null;

export function markDevice() {
  const installed = navigator.standalone || matchMedia("(display-mode: standalone)").matches;
  // An iPad calls itself a Mac.
  mark("ios", /iPhone|iPad/.test(navigator.userAgent) || (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1));
  mark("installed", installed);
  mark("installable", isSecureContext && !installed);
  mark("sharable", navigator.share);
  navigator.storage?.persisted().then((yes) => mark("persistent", yes), () => {});
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    installPrompt = event;
  });
  addEventListener("appinstalled", () => {
    mark("installable", false);
    askToPersist();
  });
}

export function askToPersist() {
  navigator.storage?.persist().then((yes) => mark("persistent", yes), () => {});
}

/** Shows the browser's own offer to install, if it has one. */
export function promptToInstall() {
  const offer = installPrompt;
  installPrompt = null;
  offer?.prompt();
  return Boolean(offer);
}
