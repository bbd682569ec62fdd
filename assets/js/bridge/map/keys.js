// The map by keyboard: a cursor that says what is under it.
import announce from "../commands/announce.js";
import { same, squareOf } from "./surface.js";

const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };
const ZOOMS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 };

const letter = (index) => String.fromCharCode(65 + index);
const label = ([x, y]) => `${x >= 26 ? letter(Math.floor(x / 26) - 1) : ""}${letter(x % 26)}${y + 1}`;

export function listenForKeys(surface) {
  const { frame, element } = surface;
  let cursor = [0, 0];
  let visited = -1;
  let carried = null;

  function describe() {
    const middle = element.querySelector("svg").createSVGPoint();
    [middle.x, middle.y] = cursor.map((at) => at + 0.5);
    const tokens = surface.tokens.filter((token) => same(squareOf(token), cursor)).map((token) => token.firstChild.textContent);
    let ground = [...element.querySelectorAll("[data-says]")].filter((path) => path.isPointInFill(middle));
    if (ground.some((path) => path.matches(".reach"))) ground = ground.filter((path) => !path.matches(".further"));
    return [...(tokens.length ? tokens : [label(cursor)]), ...ground.map((path) => path.dataset.says)].join(". ");
  }

  function goTo(square) {
    cursor = square.map((at, axis) => Math.min(Math.max(at, 0), surface.size[axis] - 1));
    element.querySelector(".cursor").setAttribute("transform", `translate(${cursor})`);
    surface.reveal(cursor);
    announce({ alone: true, text: describe() });
  }

  function carry(token) {
    carried = token?.dataset.token;
    surface.shade(token ? [cursor] : []);
  }

  function pickUpOrPutDown() {
    if (carried) {
      surface.send("drag", { token: carried, square: cursor });
      return carry(null);
    }
    carry(surface.offers("drag") ? surface.tokenAt(cursor) : null);
    announce({ alone: true, text: carried ? "Picked up. Go to a square and press M, or Escape." : "Nothing to pick up here." });
  }

  frame.addEventListener("focus", () => {
    const active = element.querySelector(".token.active");
    if (frame.matches(":focus-visible")) goTo(active ? squareOf(active) : cursor);
  });

  frame.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (key in ARROWS) {
      const from = cursor;
      goTo(cursor.map((at, axis) => at + ARROWS[key][axis]));
      if (event.shiftKey) surface.send("paint", { squares: [from, cursor] });
    } else if (key === "n" && surface.tokens.length) {
      visited = (visited + (event.shiftKey ? surface.tokens.length - 1 : 1)) % surface.tokens.length;
      goTo(squareOf(surface.tokens.at(visited)));
    } else if (key in ZOOMS) surface.zoom(ZOOMS[key], cursor);
    else if (key === "m" || (key === "Enter" && carried)) pickUpOrPutDown();
    else if (key === "Enter" || key === " ") surface.tap(cursor);
    else if (key === "Escape" && carried) carry(null);
    else return;
    event.preventDefault();
  });
}
