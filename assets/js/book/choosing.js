// Looking into a chosen file, and keeping it once the app agrees.
import { closeBook, library, openFile, piecesOf } from "./pdf.js";
import { keepFile } from "./shelf.js";

const SAMPLED_PAGES = 12;
const MARGIN = 0.09;
let chosen;

function say(text) {
  const line = document.getElementById("book-progress");
  if (line) line.textContent = text;
}

async function lookInto(file) {
  const book = await openFile(file);
  try {
    const places = Array.from({ length: SAMPLED_PAGES }, (_, n) => Math.ceil(((n + 1) * book.numPages) / (SAMPLED_PAGES + 1)));
    const [margins, sample] = [{}, []];
    for (const place of new Set(places)) {
      const { texts, boxes } = await piecesOf(book, place);
      margins[place] = texts.filter((_, n) => Math.abs(boxes[n][1] - 0.5) > 0.5 - MARGIN).join(" ");
      sample.push(...texts);
    }
    const labels = (await book.getPageLabels()) ?? [];
    return { name: file.name, size: file.size, pages: book.numPages, labels, margins, sample: sample.join(" ") };
  } finally {
    book.destroy();
  }
}

export async function choose(file, largest, bridge) {
  const refuse = (trouble) => bridge.send("pages.book.page.refuse", { trouble });
  if (file.size > largest) return refuse("too-large");
  if (!(await file.slice(0, 1024).text()).includes("%PDF-")) return refuse("not-a-pdf");
  say("Opening it…");
  try {
    if (!(await library().catch(() => null))) return refuse("no-reader");
    const found = await lookInto(file);
    chosen = file;
    bridge.send("pages.book.page.inspect", found);
  } catch (error) {
    refuse(error.name === "PasswordException" ? "locked" : "damaged");
  } finally {
    say("");
  }
}

export async function keepChosen(bridge) {
  if (!chosen) return;
  const file = chosen;
  chosen = undefined;
  queueMicrotask(() => say("Copying it to this device…"));
  const fitted = await keepFile(file).then(() => true, () => false);
  say("");
  if (!fitted) return bridge.send("pages.book.page.refuse", { trouble: "no-room" });
  closeBook();
  bridge.send("pages.book.page.kept");
}
