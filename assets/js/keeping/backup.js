// Files put together without Python. Text is spliced, never parsed and rewritten, so that no number is rounded.

function isObject(text) {
  try {
    return JSON.parse(text).constructor === Object;
  } catch {
    return false;
  }
}

/** A backup of records' stored texts. One that is not even JSON goes in as a string. */
export function backupOf(texts) {
  const records = Object.keys(texts).sort().map((key) => (isObject(texts[key]) ? texts[key] : JSON.stringify(texts[key])));
  return `{\n  "format": "vulcania",\n  "version": 1,\n  "kind": "backup",\n  "records": [\n    ${records.join(",\n    ")}\n  ]\n}`;
}

export function withPictures(file, pictures) {
  if (!Object.keys(pictures).length) return file;
  return `${file.slice(0, -1).trimEnd()},\n  "pictures": ${JSON.stringify(pictures)}\n}`;
}
