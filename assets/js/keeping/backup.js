// Files put together without Python. Text is spliced, never parsed and rewritten, so that no number is rounded.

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

export function withPictures(file, pictures) {
  if (!Object.keys(pictures).length) return file;
  return `${file.slice(0, -1).trimEnd()},\n  "pictures": ${JSON.stringify(pictures)}\n}`;
}
