// While the banner is up, the browser asks before the page is closed.
function warn(event) {
  if (document.querySelector('[data-widget="unsaved"]')) event.preventDefault();
}

export default function unsaved() {
  addEventListener("beforeunload", warn);
}
