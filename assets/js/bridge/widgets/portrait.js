// Fills a medallion or a token with its picture. One that is not on this device leaves the cameo showing.
import { readPictures } from "../../keeping/vault.js";

/** Those that have been shown, as data addresses by id. */
export const images = new Map();

function paint(element) {
  const image = images.get(element.dataset.portrait);
  if (element instanceof SVGImageElement) {
    if (image && !element.hasAttribute("href")) element.setAttribute("href", image);
  } else if (image) element.style.backgroundImage = `url("${image}")`;
  else element.removeAttribute("style");
}

async function show(element) {
  const id = element.dataset.portrait;
  if (id && !images.has(id)) await readPictures([id]).then((found) => images.set(id, found[id]), console.warn);
  paint(element);
}

addEventListener("pictures", () => {
  images.clear();
  document.querySelectorAll("[data-portrait]").forEach(show);
});

export default function portrait(element) {
  show(element);
  return () => show(element);
}
