// One page of the book on screen: its picture, its text to select, and zoom by pinch, wheel or button.
import { drawn, library, theBook } from "./pdf.js";

const MOST_ZOOM = 5;
const WIDEST_CANVAS = 2600; // an iPhone draws nothing on a canvas of over 16 million pixels
const SETTLE_MS = 200;
const GONE = "This page could not be shown. If the browser has cleared its storage, choose your PDF again under Settings.";

const folded = (text) => text.normalize("NFKD").toLowerCase().replaceAll(/[^\p{L}\p{N}]+/gu, " ").trim();

/** Marks the headings that begin with these words, or else every stretch that has them. */
function highlight(spans, words) {
  const sought = folded(words);
  const having = sought ? spans.filter((span) => folded(span.textContent).includes(sought)) : [];
  const headings = having.filter((span) => folded(span.textContent.split(/[[(:]/)[0]) === sought);
  const marked = headings.length ? headings : having;
  for (const span of marked) span.classList.add("marked");
  return marked[0];
}

export function showLeaf(element) {
  const scroller = element.querySelector(".book-scroll");
  let [shown, zoom, settling, page, sheet, drawnAt] = ["", 1];

  const cssWidth = () => scroller.clientWidth * zoom;
  const pixels = () => Math.min(WIDEST_CANVAS, Math.round(cssWidth() * devicePixelRatio));

  function layOut() {
    sheet.style.width = `${cssWidth()}px`;
    sheet.style.setProperty("--total-scale-factor", cssWidth() / page.getViewport({ scale: 1 }).width);
  }

  async function sharpen() {
    const [wanted, on] = [pixels(), sheet];
    if (wanted <= drawnAt) return;
    drawnAt = wanted;
    on.querySelector("canvas").replaceWith(await drawn(page, wanted));
  }

  /** Keeps the point under the fingers where it is. */
  function zoomBy(factor, x = scroller.clientWidth / 2, y = scroller.clientHeight / 2) {
    if (!sheet) return;
    const by = Math.max(1, Math.min(MOST_ZOOM, zoom * factor)) / zoom;
    const [left, top] = [(scroller.scrollLeft + x) * by - x, (scroller.scrollTop + y) * by - y];
    zoom *= by;
    layOut();
    scroller.scrollTo(left, top);
    clearTimeout(settling);
    settling = setTimeout(() => sharpen().catch(() => {}), SETTLE_MS); // the book was removed meanwhile
  }

  async function show(wanted, { place, name }) {
    const next = await (await theBook()).getPage(Number(place));
    const text = Object.assign(document.createElement("div"), { className: "book-text" });
    const { TextLayer } = await library();
    const layer = new TextLayer({ textContentSource: next.streamTextContent(), container: text, viewport: next.getViewport({ scale: 1 }) });
    const width = Math.max(1, pixels());
    const [canvas] = await Promise.all([drawn(next, width), layer.render()]);
    if (wanted !== shown) return;
    [page, drawnAt, sheet] = [next, width, Object.assign(document.createElement("div"), { className: "book-sheet" })];
    sheet.dataset.shown = place;
    sheet.append(canvas, text);
    scroller.replaceChildren(sheet);
    layOut();
    const marked = highlight(layer.textDivs, name);
    scroller.scrollTo(marked ? marked.offsetLeft - 16 : 0, marked ? marked.offsetTop - scroller.clientHeight / 4 : 0);
  }

  let span = 0;
  function pinch(event) {
    const [one, other] = event.touches;
    const apart = other ? Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) : 0;
    if (apart && span) {
      const { left, top } = scroller.getBoundingClientRect();
      zoomBy(apart / span, (one.clientX + other.clientX) / 2 - left, (one.clientY + other.clientY) / 2 - top);
    }
    if (apart && event.cancelable) event.preventDefault();
    span = apart;
  }
  for (const name of ["touchstart", "touchmove", "touchend", "touchcancel"]) scroller.addEventListener(name, pinch, { passive: false });
  scroller.addEventListener("wheel", (event) => event.ctrlKey && (event.preventDefault(), zoomBy(0.99 ** event.deltaY)), { passive: false });
  element.addEventListener("click", ({ target }) => zoomBy(Number(target.closest("[data-zoom]")?.dataset.zoom ?? 1)));

  function follow() {
    const { place, name, added } = element.dataset;
    const wanted = `${added} ${place} ${name}`;
    if (wanted === shown) return;
    shown = wanted;
    show(wanted, element.dataset).catch(() => wanted === shown && ((sheet = undefined), scroller.replaceChildren(GONE)));
  }
  follow();
  return follow;
}
