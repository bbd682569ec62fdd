// Files put together without Python. Text is spliced, never parsed and rewritten, so that no number is rounded.
import { LARGEST_FILE, LARGEST_WITH_PICTURES } from "./large-files.js";
import { readPictures } from "./vault.js";

function isObject(text) {
  try {
    return JSON.parse(text).constructor === Object;
  } catch {
    return false;
  }
}

/** The format that a stored text says it is in, or 0. */
const versionOf = (text) => Number(/^\{\s*"format":\s*"vulcania",\s*"version":\s*(\d{1,3})\b/.exec(text)?.[1] ?? 0);

/** A backup of records' stored texts, in the format that the oldest is in. One that is not even JSON goes in as a string. */
export function backupOf(texts) {
  const records = Object.keys(texts).sort().map((key) => (isObject(texts[key]) ? texts[key] : JSON.stringify(texts[key])));
  const versions = Object.values(texts).map(versionOf).filter(Boolean);
  return `{\n  "format": "vulcania",\n  "version": ${versions.length ? Math.min(...versions) : 1},\n  "kind": "backup",\n  "records": [\n    ${records.join(",\n    ")}\n  ]\n}`;
}

/**
 * A file with the pictures of these ids, or with all. The records matter more, so a file goes without its pictures
 * if they cannot be had: `shortfall` then says why.
 */
export async function withPictures(file, ids) {
  const found = await readPictures(ids).catch(() => null);
  if (!found) return { text: file, shortfall: "The pictures are missing from it: this browser would not read them. Reload the page and try again." };
  const size = Object.values(found).reduce((sum, image) => sum + image.length, 0);
  if (size > LARGEST_WITH_PICTURES - LARGEST_FILE) {
    return { text: file, shortfall: "The pictures are missing from it: they would take it past 400 MB. Export maps and adventures one by one." };
  }
  return { text: enclosing(file, found) };
}

/** A file with these pictures, which are data addresses by id. */
export const enclosing = (file, pictures) =>
  Object.keys(pictures).length ? `${file.slice(0, -1).trimEnd()},\n  "pictures": ${JSON.stringify(pictures)}\n}` : file;
