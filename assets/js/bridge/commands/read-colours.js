// Tells the app the colours behind the numerals of a page's damage bars.
import { coloursOf } from "../../book/colours.js";

export default async function readColours({ number, place, runs }, bridge) {
  bridge.report("pages.homebrew.reading_bars.propose", { number, ...(await coloursOf(place, runs)) });
}
