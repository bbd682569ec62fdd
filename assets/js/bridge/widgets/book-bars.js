// Hands the app the text of one page of the book, in which it looks for damage bars.
import { piecesOf, theBook } from "../../book/pdf.js";

async function read({ number, place }, bridge) {
  const nothing = { texts: [], boxes: [], aspect: 1 };
  const pieces = await theBook().then((book) => piecesOf(book, Number(place))).catch(() => nothing);
  bridge.report("pages.homebrew.reading_bars.find", { number: Number(number), ...pieces });
}

export default function bookBars(element, bridge) {
  read(element.dataset, bridge);
}
