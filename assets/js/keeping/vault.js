// What is too large for localStorage: pictures and restore points, in an IndexedDB database of the app's own.
import { createStore, delMany, get, getMany, keys, set, update } from "idb-keyval";

const HOUR = 3_600_000;
const DAY = 24 * HOUR;

/** Safari drops the connection in the background, often with no event, so work that fails is tried once on a new one. */
export function database(name) {
  const connect = () => createStore(name, "items");
  let connection;
  return (mode, work) => {
    const used = (connection ??= connect());
    return used(mode, work).catch(() => {
      if (connection === used) connection = connect();
      return connection(mode, work);
    });
  };
}

const vault = database("vulcania-keeping");

async function named(prefix) {
  return (await keys(vault)).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

/** An id always stands for the same picture, so one that is already here is left alone. Of a map's cuts, "ID~N", only the latest stays. */
export async function keepPicture(id, image) {
  await update(`picture:${id}`, (kept) => kept ?? { image, added: Date.now() }, vault);
  const [source, cut] = id.split("~");
  if (!cut) return;
  const earlier = (await named(`picture:${source}~`)).filter((each) => each !== cut);
  await delMany(earlier.map((each) => `picture:${source}~${each}`), vault);
}

/** The pictures with these ids, or all of them, as data addresses by id. Rejects if the database cannot be read. */
export async function readPictures(ids) {
  ids ??= await named("picture:");
  const found = await getMany(ids.map((id) => `picture:${id}`), vault);
  return Object.fromEntries(ids.map((id, n) => [id, found[n]?.image]).filter(([, image]) => image));
}

/** As `readPictures`, for a screen that can do without them. */
export const pictures = (ids) => readPictures(ids).catch(() => ({}));

const pointTimes = async () => (await named("point:")).map(Number).sort((a, b) => b - a);

/** The stored text of each record at that time, by key. */
export const pointAt = (when) => get(`point:${when}`, vault);

/** Work on restore points takes turns, so that none sees another's half done. */
let turn = Promise.resolve();
const inTurn = (work) => (turn = turn.then(work, work));

/** The latest first. */
export const points = () => inTurn(readPoints);

export const keepPoint = (when, texts) => inTurn(() => addPoint(when, texts));

async function readPoints() {
  const times = await pointTimes();
  const texts = await getMany(times.map((when) => `point:${when}`), vault);
  return times.map((when, n) => ({ when, texts: texts[n] }));
}

/** The latest five stay, with the first of each of the last six hours and ten days in which any were taken. */
function worthKeeping(times) {
  const firstOfEach = (span, count) => [...new Map(times.map((when) => [Math.floor(when / span), when])).values()].slice(0, count);
  return new Set([...times.slice(0, 5), ...firstOfEach(HOUR, 6), ...firstOfEach(DAY, 10)]);
}

async function addPoint(when, texts) {
  const times = await pointTimes();
  const latest = times.length ? await pointAt(times[0]) : {};
  if (Object.keys({ ...latest, ...texts }).every((key) => latest[key] === texts[key])) return;
  await set(`point:${when}`, texts, vault);
  const kept = worthKeeping([when, ...times]);
  const dropped = times.filter((time) => !kept.has(time));
  await delMany(dropped.map((time) => `point:${time}`), vault);
  if (dropped.length) await dropUnusedPictures();
}

/** One that is new may belong to a change that is not in a restore point yet. */
async function dropUnusedPictures() {
  const ids = await named("picture:");
  if (!ids.length) return;
  const texts = [localStorage, ...(await readPoints()).map((point) => point.texts)].flatMap((all) => Object.values(all));
  const unused = ids.filter((id) => !texts.some((text) => text.includes(id))).map((id) => `picture:${id}`);
  const found = await getMany(unused, vault);
  await delMany(unused.filter((_, n) => Date.now() - found[n].added > DAY), vault);
}
