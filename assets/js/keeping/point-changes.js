// What tells one restore point from the one before it.
const NAMED = 3;
const UNLISTED = /^vulcania:(binned|fight-log|upkeep|scene|call|desk):/;
const UNNAMED = { log: "the log", table: "table settings", preferences: "preferences", draft: "a new character" };

function nameOf(key, text) {
  const kind = key.split(":")[1];
  try {
    return String(UNNAMED[kind] ?? JSON.parse(text).name ?? `a ${kind.replaceAll("-", " ")}`).slice(0, 40);
  } catch {
    return "something unreadable";
  }
}

function listed(verb, keys, texts) {
  const names = keys.slice(0, NAMED).map((key) => nameOf(key, texts[key])).join(", ");
  return keys.length ? `${verb} ${names}${keys.length > NAMED ? ` and ${keys.length - NAMED} more` : ""}.` : "";
}

/** Such as "Added Aziz. Changed Loto, the log." */
export function changesSince(earlier, { texts }) {
  const before = earlier?.texts ?? {};
  const keys = Object.keys({ ...before, ...texts }).filter((key) => !UNLISTED.test(key) && before[key] !== texts[key]).sort();
  return [
    listed(earlier ? "Added" : "Holds", keys.filter((key) => !before[key]), texts),
    listed("Changed", keys.filter((key) => before[key] && texts[key]), texts),
    listed("Deleted", keys.filter((key) => !texts[key]), before),
  ].filter(Boolean).join(" ");
}
