// Shows a series of QR codes in turn, slowly enough not to flash.
const TURN_MS = 450;

export default function codes(element) {
  let turn = 0;
  const timer = setInterval(() => {
    if (!element.isConnected) return clearInterval(timer);
    turn = (turn + 1) % element.children.length;
    [...element.children].forEach((code, n) => (code.hidden = n !== turn));
  }, TURN_MS);
}
