// A drawn map: where its squares are on screen, its zoom, and the actions that it calls.
import Panzoom from "@panzoom/panzoom";
import { pictureFor } from "./pictures.js";

const LARGEST_SQUARE_PX = 110;
const TOO_SMALL_TO_TAP_PX = 13;
const COMFORTABLE_PX = 26;

export const squareOf = (token) => token.dataset.square.split(",").map(Number);
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];

export class Surface {
  constructor(element, bridge) {
    Object.assign(this, { element, bridge, followed: "" });
    this.frame = element.querySelector(".map-frame");
    this.sheet = element.querySelector(".map-sheet");
    this.panzoom = Panzoom(this.sheet, {
      noBind: true,
      contain: "outside",
      minScale: 1,
      cursor: "",
      touchAction: "",
      handleStartEvent() {},
      setTransform: () => this.showZoom(),
    });
    addEventListener("pictures", () => this.showPicture());
    let fitted = false;
    new ResizeObserver(() => {
      const square = Math.min(this.frame.clientWidth / this.size[0], this.frame.clientHeight / this.size[1]);
      if (!square) return;
      this.panzoom.setOptions({ maxScale: Math.max(2, LARGEST_SQUARE_PX / square) });
      this.slide(0, 0);
      // Panzoom sets its own start values in a timer.
      if (!fitted && square < TOO_SMALL_TO_TAP_PX && this.offers("tap")) setTimeout(() => this.zoom(COMFORTABLE_PX / square));
      fitted = true;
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

  /** Panzoom draws on the next frame but measures the page at once, so each step of a change is drawn here. */
  showZoom() {
    const { x, y } = this.panzoom.getPan();
    this.sheet.style.transform = `scale(${this.panzoom.getScale()}) translate(${x}px, ${y}px)`;
  }

  /** By so many pixels of the screen. */
  slide(across, down) {
    const scale = this.panzoom.getScale();
    this.panzoom.pan(across / scale, down / scale, { relative: true });
    this.showZoom();
  }

  /** Keeps the point under `clientX` and `clientY` where it is. */
  zoomAt(factor, point) {
    this.panzoom.zoomToPoint(this.panzoom.getScale() * factor, point);
    this.showZoom();
  }

  /** A patch wipes the inline style that holds the zoom. Zoomed in, the view follows whoever's turn it is. */
  patched() {
    this.showZoom();
    const active = this.element.querySelector(".token.active");
    const where = active ? `${active.id} ${active.dataset.square}` : "";
    if (active && where !== this.followed) this.reveal(squareOf(active));
    this.followed = where;
    this.showPicture();
  }

  /** One that is not on this device leaves the plain floor showing. */
  async showPicture() {
    const holder = this.element.querySelector(".picture");
    const image = holder?.querySelector("image");
    if (!image || image.dataset.shows === holder.dataset.picture) return;
    const { picture, cut } = holder.dataset;
    image.dataset.shows = picture;
    const address = await pictureFor(picture, JSON.parse(cut));
    if (image.dataset.shows !== picture) return;
    if (address) image.setAttribute("href", address);
    else delete image.dataset.shows;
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

  /** Draws the line or rectangle of a gesture that is still under way. */
  trace(path) {
    this.element.querySelector(".trace").setAttribute("d", path);
  }

  reveal([x, y]) {
    if (!this.zoomed) return;
    const floor = this.element.querySelector(".floor").getBoundingClientRect();
    const frame = this.frame.getBoundingClientRect();
    const side = floor.width / this.size[0];
    const shift = (at, low, high) => Math.max(low - at + side, 0) + Math.min(high - at - 2 * side, 0);
    this.slide(shift(floor.left + x * side, frame.left, frame.right), shift(floor.top + y * side, frame.top, frame.bottom));
  }

  /** About the middle of the view, keeping in sight the square given, or else whoever's turn it is. */
  zoom(factor, square) {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    this.zoomAt(factor, { clientX: left + width / 2, clientY: top + height / 2 });
    const active = this.element.querySelector(".token.active");
    if (square ?? active) this.reveal(square ?? squareOf(active));
  }
}
