// A drawn map: where its squares are on screen, its zoom, and the actions that it calls.
import Panzoom from "@panzoom/panzoom";
import { pictures } from "../../keeping/vault.js";

const LARGEST_SQUARE_PX = 110;

export const squareOf = (token) => token.dataset.square.split(",").map(Number);
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];

export class Surface {
  constructor(element, bridge) {
    Object.assign(this, { element, bridge, transform: "", followed: "" });
    this.frame = element.querySelector(".map-frame");
    this.sheet = element.querySelector(".map-sheet");
    this.panzoom = Panzoom(this.sheet, {
      noBind: true,
      contain: "outside",
      minScale: 1,
      step: 1,
      cursor: "",
      touchAction: "",
      pinchAndPan: true,
      handleStartEvent() {},
      setTransform: (_, { x, y, scale }) => {
        this.sheet.style.transform = this.transform = `scale(${scale}) translate(${x}px, ${y}px)`;
      },
    });
    new ResizeObserver(() => {
      const square = this.frame.clientWidth / this.size[0];
      if (!square) return;
      this.panzoom.setOptions({ maxScale: Math.max(2, LARGEST_SQUARE_PX / square) });
      this.panzoom.pan(0, 0, { relative: true });
    }).observe(this.frame);
  }

  get size() {
    return [Number(this.element.dataset.width), Number(this.element.dataset.height)];
  }

  get zoomed() {
    return this.panzoom.getScale() > 1.01;
  }

  get tokens() {
    return [...this.element.querySelectorAll("[data-token]")];
  }

  /** A patch wipes the inline style that holds the zoom. Zoomed in, the view follows whoever's turn it is. */
  patched() {
    this.sheet.style.transform = this.transform;
    const active = this.element.querySelector(".token.active");
    const where = active ? `${active.id} ${active.dataset.square}` : "";
    if (active && where !== this.followed) this.reveal(squareOf(active));
    this.followed = where;
    this.showPicture();
  }

  /** One that is not on this device leaves the plain floor showing. */
  async showPicture() {
    const image = this.element.querySelector("image:not([href])");
    const address = image && (await pictures([image.dataset.picture]))[image.dataset.picture];
    if (address) image.setAttribute("href", address);
  }

  offers(gesture) {
    return Boolean(this.element.dataset[gesture]);
  }

  send(gesture, details) {
    if (!this.offers(gesture)) return;
    this.bridge.send(this.element.dataset[gesture], { ...JSON.parse(this.element.dataset.arguments), ...details });
  }

  tap(square, token = this.tokenAt(square)) {
    if (this.offers("paint")) this.send("paint", { squares: [square] });
    else this.send("tap", { square, token: token?.dataset.token ?? "" });
  }

  tokenAt(square) {
    return this.tokens.findLast((token) => same(squareOf(token), square));
  }

  holds(square) {
    return square.every((at, axis) => at >= 0 && at < this.size[axis]);
  }

  /** The position under a pointer, in squares and parts of a square. */
  pointAt({ clientX, clientY }) {
    const box = this.element.querySelector(".floor").getBoundingClientRect();
    return [((clientX - box.left) / box.width) * this.size[0], ((clientY - box.top) / box.height) * this.size[1]];
  }

  /** Shades the squares of a gesture that is still under way. */
  shade(squares) {
    this.element.querySelector(".stroke").setAttribute("d", squares.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join(""));
  }

  reveal([x, y]) {
    if (!this.zoomed) return;
    const floor = this.element.querySelector(".floor").getBoundingClientRect();
    const frame = this.frame.getBoundingClientRect();
    const side = floor.width / this.size[0];
    const shift = (at, low, high) => (Math.max(low - at + side, 0) + Math.min(high - at - 2 * side, 0)) / this.panzoom.getScale();
    const across = shift(floor.left + x * side, frame.left, frame.right);
    this.panzoom.pan(across, shift(floor.top + y * side, frame.top, frame.bottom), { relative: true });
  }

  /** Zooms about the token whose turn it is, unless a square is given. */
  zoom(factor, square) {
    const active = this.element.querySelector(".token.active");
    const focus = square ?? (active && squareOf(active));
    this.panzoom.zoom(this.panzoom.getScale() * factor, { animate: false });
    requestAnimationFrame(() => {
      this.panzoom.pan(0, 0, { relative: true });
      if (focus) requestAnimationFrame(() => this.reveal(focus));
    });
  }
}
