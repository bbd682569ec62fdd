// One finger taps, drags a token, paints or pans; two pinch. While the whole map shows, a swipe scrolls the page.
import { Stroke } from "./strokes.js";
import { same, squareOf } from "./surface.js";

const TAP_SLACK_PX = 8;

const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

export function listenForPointers(surface) {
  const { frame } = surface;
  const fingers = new Map();
  let gesture = null;

  const squareAt = (event) => surface.pointAt(event).map(Math.floor);

  function drop() {
    gesture?.token?.style.removeProperty("transform");
    surface.shade([]);
    surface.trace("");
    gesture = null;
  }

  /** What lies between the two fingers stays between them. */
  function pinch(last, now) {
    const other = [...fingers.values()].find((finger) => finger !== now);
    if (!other || !apart(last, other)) return;
    const middle = { clientX: (last.clientX + other.clientX) / 2, clientY: (last.clientY + other.clientY) / 2 };
    surface.zoomAt(apart(now, other) / apart(last, other), middle);
    surface.slide((now.clientX - last.clientX) / 2, (now.clientY - last.clientY) / 2);
  }

  frame.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const square = squareAt(event);
    const touched = event.target.closest("[data-token]");
    const token = touched && same(squareOf(touched), square) ? touched : surface.tokenAt(square);
    frame.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, event);
    if (fingers.size > 1) return drop();
    const kind = surface.offers("paint") ? "paint" : token && surface.offers("drag") ? "drag" : "pan";
    const door = !touched && surface.offers("knock") && event.target.closest("[data-door]");
    gesture = { kind, token, door, square, start: event, stroke: new Stroke(surface, surface.pointAt(event)), moved: false };
  });

  frame.addEventListener("pointermove", (event) => {
    const last = fingers.get(event.pointerId);
    if (!last) return;
    fingers.set(event.pointerId, event);
    if (!gesture) return pinch(last, event);
    gesture.moved ||= apart(event, gesture.start) > TAP_SLACK_PX;
    if (!gesture.moved) return;
    if (gesture.kind === "pan") return surface.slide(event.clientX - last.clientX, event.clientY - last.clientY);
    if (gesture.kind === "paint") return gesture.stroke.reach(surface.pointAt(event));
    const [x, y] = surface.pointAt(event);
    gesture.token.style.transform = `translate(${x}px, ${y}px) scale(0.03)`;
    surface.shade([squareAt(event)]);
  });

  function lift(event) {
    if (!fingers.delete(event.pointerId)) return;
    const done = event.type === "pointerup" && gesture;
    drop();
    if (!done) return;
    const first = done.square;
    const square = squareAt(event);
    if (done.kind === "paint") done.stroke.send();
    else if (!done.moved && done.door) surface.send("knock", { door: done.door.dataset.door });
    else if (!done.moved) surface.holds(first) && surface.tap(first, done.token);
    else if (done.kind === "drag" && surface.holds(square) && !same(square, first)) {
      surface.send("drag", { token: done.token.dataset.token, square });
    }
  }
  frame.addEventListener("pointerup", lift);
  frame.addEventListener("pointercancel", lift);

  const keepFromScrolling = (event) => (gesture?.kind !== "pan" || surface.zoomed) && event.cancelable && event.preventDefault();
  frame.addEventListener("touchmove", keepFromScrolling, { passive: false });
  // The tap is handled at pointerup; its late click would land on whatever the tap has just opened.
  frame.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  frame.addEventListener("wheel", (event) => (surface.zoomed || event.deltaY < 0) && surface.panzoom.zoomWithWheel(event, { step: 0.45 }), { passive: false });
  surface.element.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-zoom]");
    if (button) surface.zoom(Number(button.dataset.zoom));
  });
}
