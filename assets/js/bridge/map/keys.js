// The map by keyboard: a cursor that says what is under it.
import announce from "../commands/announce.js";
import { Stroke } from "./strokes.js";
import { same, squareOf } from "./surface.js";

const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };
const SIDES = { north: [0.5, 0], east: [1, 0.5], south: [0.5, 1], west: [0, 0.5] };
const ZOOMS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 };

const letter = (index) => String.fromCharCode(65 + index);
const label = ([x, y]) => `${x >= 26 ? letter(Math.floor(x / 26) - 1) : ""}${letter(x % 26)}${y + 1}`;

export function listenForKeys(surface) {
  const { frame, element } = surface;
  let cursor = [0, 0];
  let visited = -1;
  let carried = null;
  let begun = null;

  const inCursor = (door) => door.dataset.middle.split(",").every((at, axis) => Math.abs(at - cursor[axis] - 0.5) <= 0.6);
  const doorsBeside = () => [...element.querySelectorAll("[data-door]")].filter(inCursor);

  function wallsBeside(point) {
    const walls = element.querySelector(".thin-walls");
    const walled = (side) => walls?.isPointInStroke(Object.assign(point, { x: cursor[0] + SIDES[side][0], y: cursor[1] + SIDES[side][1] }));
    return Object.keys(SIDES).filter(walled).map((side) => `Wall to the ${side}`);
  }

  function describe() {
    const middle = element.querySelector("svg").createSVGPoint();
    [middle.x, middle.y] = cursor.map((at) => at + 0.5);
    const tokens = surface.tokens.filter((token) => same(squareOf(token), cursor)).map((token) => token.firstChild.textContent);
    let ground = [...element.querySelectorAll("[data-says]")].filter((path) => path.isPointInFill(middle));
    if (ground.some((path) => path.matches(".reach"))) ground = ground.filter((path) => !path.matches(".further"));
    const fittings = [...element.querySelectorAll(`[data-at="${cursor}"]`), ...doorsBeside()].map((each) => each.dataset.name);
    return [...(tokens.length ? tokens : [label(cursor)]), ...ground.map((path) => path.dataset.says), ...fittings, ...wallsBeside(middle)].join(". ");
  }

  function goTo(square) {
    cursor = square.map((at, axis) => Math.min(Math.max(at, 0), surface.size[axis] - 1));
    element.querySelector(".cursor").setAttribute("transform", `translate(${cursor})`);
    surface.reveal(cursor);
    announce({ alone: true, text: describe() });
  }

  function carry(token) {
    carried = token?.dataset.token;
    begun = null;
    surface.shade(token ? [cursor] : []);
  }

  function pickUpOrPutDown() {
    if (carried) {
      surface.send("drag", { token: carried, square: cursor });
      return carry(null);
    }
    carry(surface.offers("drag") ? surface.tokenAt(cursor) : null);
    announce({ alone: true, text: carried ? "Picked up. Go to a square and press M, or Escape." : surface.offers("paint") ? "Choose Place tokens first." : "Nothing to pick up here." });
  }

  /** A line runs between the top left corners of two squares, and a rectangle takes in both. */
  function markAnEnd() {
    const { stroke: shape } = element.dataset;
    const [from, to] = [begun, cursor];
    begun = from ? null : cursor;
    surface.shade(begun ? [begun] : []);
    if (!from) return announce({ alone: true, text: "One end is marked. Go to the other and press Enter, or Escape." });
    const corners = [from.map((at, axis) => Math.min(at, to[axis])), from.map((at, axis) => Math.max(at, to[axis]) + 1)];
    const [first, last] = shape === "box" ? corners : [from, to];
    const stroke = new Stroke(surface, first);
    stroke.points.push(last);
    stroke.send();
  }

  frame.addEventListener("focus", () => {
    const active = element.querySelector(".token.active");
    if (frame.matches(":focus-visible")) goTo(active ? squareOf(active) : cursor);
  });

  frame.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const byEnds = surface.offers("paint") && element.dataset.stroke !== "squares";
    // A brush chosen since something was picked up or marked ends that gesture.
    if (carried && !surface.offers("drag")) carry(null);
    if (!byEnds) begun = null;
    if (key in ARROWS) {
      const from = cursor;
      goTo(cursor.map((at, axis) => at + ARROWS[key][axis]));
      if (event.shiftKey && !byEnds) surface.send("paint", { squares: [from, cursor] });
    } else if (key === "n" && surface.tokens.length) {
      visited = (visited + (event.shiftKey ? surface.tokens.length - 1 : 1)) % surface.tokens.length;
      goTo(squareOf(surface.tokens.at(visited)));
    } else if (key in ZOOMS) surface.zoom(ZOOMS[key], cursor);
    else if (key === "m" || (key === "Enter" && carried)) pickUpOrPutDown();
    else if (key === "d" && doorsBeside().length) surface.send("knock", { door: doorsBeside().at(event.shiftKey ? -1 : 0).dataset.door });
    else if (byEnds && (key === "Enter" || key === " ")) markAnEnd();
    else if (key === "Enter" || key === " ") surface.tap(cursor);
    else if (key === "Escape" && (carried || begun)) carry(null);
    else return;
    event.preventDefault();
  });
}
