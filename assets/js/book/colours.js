// The colours of small boxes on a page of the book, and cut-outs of it. Boxes are in fractions of the page.
import { drawn, theBook } from "./pdf.js";

const WIDTH = 1800;

const inPixels = ({ width, height }, [x, y, across, down]) =>
  [x * width, y * height, Math.max(1, across * width), Math.max(1, down * height)].map(Math.round);

/** The median of each of red, green and blue, which neither a numeral's ink nor the paper's grain moves. */
function usualColour(canvas, box, every = 1) {
  const { data } = canvas.getContext("2d").getImageData(...inPixels(canvas, box));
  return [0, 1, 2].map((channel) => {
    const values = Uint8Array.from({ length: Math.floor(data.length / 4 / every) }, (_, n) => data[4 * every * n + channel]);
    return values.sort()[values.length >> 1];
  });
}

function cutOut(canvas, box) {
  const [x, y, width, height] = inPixels(canvas, box);
  const cut = Object.assign(document.createElement("canvas"), { width, height });
  cut.getContext("2d").drawImage(canvas, -x, -y);
  return cut.toDataURL("image/jpeg", 0.8);
}

export async function coloursOf(place, runs) {
  if (!runs.length) return { paper: [255, 255, 255], colours: [], cuts: [] };
  const canvas = await drawn(await (await theBook()).getPage(place), WIDTH);
  return {
    paper: usualColour(canvas, [0, 0, 1, 1], 997),
    colours: runs.map(({ cells }) => cells.map((halves) => halves.map((box) => usualColour(canvas, box)))),
    cuts: runs.map(({ cut }) => cutOut(canvas, cut)),
  };
}
