// The loading screen: a full page, or a slim bar over the last-viewed page.
const screen = document.getElementById("loading");

export const loading = {
  unsupported: screen.dataset.state === "unsupported",

  begin({ slim }) {
    screen.dataset.state = slim ? "slim" : isSecureContext ? "starting" : "insecure";
    screen.querySelector("[data-reload]").addEventListener("click", () => location.reload());
  },

  advance(fraction, stage) {
    screen.querySelector("progress").value = fraction;
    const label = screen.querySelector(".loading-stage");
    if (label.textContent !== stage) label.textContent = stage;
  },

  finish() {
    screen.remove();
  },

  fail(error) {
    console.error(error);
    screen.querySelector("pre").textContent = String(error?.message ?? error);
    screen.dataset.state = "failed";
  },
};
