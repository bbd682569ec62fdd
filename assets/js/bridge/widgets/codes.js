// Shows a series of QR codes in turn, slowly enough not to flash.
const TURN_MS = 450;

export default function codes(element, bridge) {
  const timer = setInterval(() => {
    if (!element.isConnected) return clearInterval(timer);
    const turn = ([...element.children].findIndex((code) => !code.hidden) + 1) % element.children.length;
    if (element.children[turn].matches("[data-undrawn]")) bridge.report("components.sharing.codes.draw_next");
    [...element.children].forEach((code, n) => (code.hidden = n !== turn));
  }, TURN_MS);
}
