// Hands the app the text of every page of the book. It is read out of the PDF once, and then kept.
import { piecesOf, theBook } from "../../book/pdf.js";
import { keepTexts, storedTexts } from "../../book/shelf.js";

let reading;

async function allTexts() {
  const stored = await storedTexts();
  if (stored) return stored;
  const [book, texts] = [await theBook(), []];
  for (let place = 1; place <= book.numPages; place++) texts.push((await piecesOf(book, place)).texts.join(" "));
  await keepTexts(texts);
  return texts;
}

export default function bookText(element, bridge) {
  reading ??= allTexts()
    .catch(() => []) // the book is gone, so the search goes on without it
    .then((texts) => ((reading = undefined), bridge.report("components.book.text.take", { texts })));
}
