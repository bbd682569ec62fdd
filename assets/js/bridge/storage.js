// localStorage for Python and the early picture. A browser that blocks it throws on the very first touch.
import { askToPersist } from "../keeping/device.js";
import { keepPoint } from "../keeping/vault.js";

const PREFIX = "vulcania:";
const OLDER = /^\{\s*"format":\s*"vulcania",\s*"version":\s*1\b/;
const POINT_PATIENCE = 5000;
const POINT_INTERVAL = 10 * 60 * 1000;
const [encoder, decoder] = [new TextEncoder(), new TextDecoder("utf-8", { ignoreBOM: true })];
let lastPoint = 0;
let changedSincePoint = false;
let askedToPersist = false;
/** This tab's last write to each record: the text that it saw there, and the text that it left. */
const writes = new Map();
/** The text of each key that last crossed to or from Python. */
const inPython = new Map();

function attempt(use, otherwise) {
  try {
    return use(localStorage);
  } catch {
    return otherwise;
  }
}

const keysOf = (prefix) => attempt((all) => Object.keys(all).filter((key) => key.startsWith(prefix)), []);

/** The stored text of every record, by key. */
export const storedTexts = () => Object.fromEntries(keysOf(PREFIX).map((key) => [key, storage.read(key)]));

function takeRestorePoint() {
  const [when, texts] = [Date.now(), storedTexts()];
  [lastPoint, changedSincePoint] = [when, false];
  if (!Object.keys(texts).length) return;
  return keepPoint(when, texts).catch(console.warn);
}

/** Resolves once a restore point holds whatever Python is about to upgrade. A database that hangs cannot stop the start. */
export async function takePointBeforeUpgrade() {
  if (!keysOf(PREFIX).some((key) => OLDER.test(storage.read(key)))) return;
  await Promise.race([takeRestorePoint(), new Promise((resolve) => setTimeout(resolve, POINT_PATIENCE))]);
}

export function takePointOnLeaving() {
  document.addEventListener("visibilitychange", () => document.hidden && changedSincePoint && takeRestorePoint());
}

function beforeSaving(key) {
  if (Date.now() - lastPoint > POINT_INTERVAL) takeRestorePoint();
  changedSincePoint = true;
  // Firefox asks the player, so this waits until there is something to lose.
  if (askedToPersist || /^vulcania:(log|preferences|upkeep|draft|table):/.test(key)) return;
  askedToPersist = true;
  askToPersist();
}

/**
 * Another tab's text, if this tab wrote over it unseen. Each tab reads its own copy of localStorage, which lags a
 * moment behind the others' writes, so only the event that comes afterwards shows that two of them crossed.
 */
export function writtenOver({ key, oldValue, newValue }) {
  const { saw, left } = writes.get(key) ?? {};
  const crossed = saw === oldValue && left !== newValue && left === (storage.read(key) ?? null);
  if (crossed) writes.set(key, { saw: newValue, left });
  else writes.delete(key);
  return crossed ? newValue : null;
}

export const storage = {
  keys: (prefix) => JSON.stringify(keysOf(prefix)),
  keysUnless: (prefix, opening) => JSON.stringify(keysOf(prefix).filter((key) => !storage.read(key)?.startsWith(opening))),
  read: (key) => attempt((all) => all.getItem(key) ?? undefined),
  /** Without text, removes the key. Returns whether the browser took it. */
  write(key, text) {
    if (key.startsWith(PREFIX)) {
      beforeSaving(key);
      writes.set(key, { saw: storage.read(key) ?? null, left: text ?? null });
    }
    return attempt((all) => (text == null ? all.removeItem(key) : all.setItem(key, text), true), false);
  },
  /** Gives `true` if Python has `kept` the text that last crossed, and it is still the same. */
  readBytes(key, kept) {
    const [text, had] = [storage.read(key), kept && inPython.get(key)];
    inPython.set(key, text);
    return text === undefined ? text : text === had || encoder.encode(text);
  },
  writeBytes(key, bytes) {
    const text = bytes && decoder.decode(bytes);
    const taken = storage.write(key, text);
    if (taken) inPython.set(key, text);
    return taken;
  },
};
