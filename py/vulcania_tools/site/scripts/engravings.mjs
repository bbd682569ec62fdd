// Writes each named game-icons drawing as an SVG file, its points rounded to the 512 units of its box.
import { readFileSync, writeFileSync } from "node:fs";
import svgpath from "svgpath";

const { target, names } = JSON.parse(process.argv[2]);
const { icons } = JSON.parse(readFileSync("node_modules/@iconify-json/game-icons/icons.json", "utf8"));

/** Rounding a short arc's ends can swing it wide, so arcs become curves first. */
const rounded = (path) => svgpath(path).abs().unarc().round(0).rel().toString();

for (const name of names) {
  if (!icons[name]) throw new Error(`assets/icons/game-icons.txt names ${name}, which game-icons.net does not have.`);
  const body = icons[name].body.replace(/ d="([^"]+)"/g, (_, path) => ` d="${rounded(path)}"`);
  writeFileSync(`${target}/game-${name}.svg`, `<svg viewBox="0 0 512 512">${body}</svg>`);
}
