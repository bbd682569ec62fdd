// Opens a PDF with PDF.js, which is fetched at first use. Only the parts of the file that a page needs are read.
import { version } from "pdfjs-dist/package.json";
import { siteUrl } from "../boot/files.js";
import { storedFile } from "./shelf.js";

const CHUNK = 16_384;
const folder = siteUrl(`hashed/pdfjs-${version}/`);
let opened;

export const library = () => import(`${folder}pdf.js`);

/** No scripting sandbox is shipped and no annotation layer is made, so a PDF's own scripts cannot run. */
export async function openFile(file) {
  const { getDocument, GlobalWorkerOptions, PDFDataRangeTransport } = await library();
  GlobalWorkerOptions.workerSrc = `${folder}pdf.worker.js`;
  const range = new PDFDataRangeTransport(file.size, null);
  range.requestDataRange = async (begin, end) =>
    range.onDataRange(begin, new Uint8Array(await file.slice(begin, end).arrayBuffer()));
  const task = getDocument({
    range,
    rangeChunkSize: CHUNK,
    disableAutoFetch: true,
    disableStream: true,
    isEvalSupported: false,
    enableXfa: false,
    verbosity: 0,
    wasmUrl: folder,
    standardFontDataUrl: folder,
  });
  return task.promise.catch((error) => (task.destroy(), Promise.reject(error)));
}

/** The book that is kept on this device. */
export function theBook() {
  opened ??= storedFile().then(openFile);
  opened.catch(() => (opened = undefined));
  return opened;
}

export function closeBook() {
  opened?.then((book) => book.destroy(), () => {});
  opened = undefined;
}

/** A page's stretches of text, each with its left end, middle height, width and height as fractions of the page. */
export async function piecesOf(book, place) {
  const page = await book.getPage(place);
  const view = page.getViewport({ scale: 1 });
  const { items } = await page.getTextContent();
  const pieces = items.filter(({ str }) => str?.trim());
  const boxes = pieces.map(({ transform, width, height }) => {
    const [x, y] = view.convertToViewportPoint(transform[4], transform[5] + 0.35 * height);
    return [x / view.width, y / view.height, width / view.width, height / view.height];
  });
  return { texts: pieces.map(({ str }) => str), boxes, aspect: view.height / view.width };
}

/** Draws a page on a new canvas that is this many pixels wide. */
export async function drawn(page, width) {
  const viewport = page.getViewport({ scale: width / page.getViewport({ scale: 1 }).width });
  const canvas = Object.assign(document.createElement("canvas"), { width: viewport.width, height: viewport.height });
  await page.render({ canvasContext: canvas.getContext("2d"), viewport }).promise;
  page.cleanup();
  return canvas;
}
