// A paired device. While the line is up, each side gives the other spare doors; when it is lost, each knocks at those.
// Doors die with their page, but keys are saved, so either side can reload while the other stays.
import { isNamed } from "./addresses.js";
import { checked } from "./description.js";
import { Door, Key } from "./ends.js";
import { FROM_GUEST, FROM_HOST, Line } from "./line.js";

const SPARES = 3;
const KNOCK_MS = 10_000;
const LONGEST_KNOCK_MS = 60_000;
/** Both sides knock, so two connections may open together. */
const SAME_MOMENT_MS = 2000;

export class Peer {
  #table;
  #line = null;
  #since = 0;
  #doors = [];
  /** Doors that it has been told of, and whose keys it has yet to name. */
  #offered = [];
  /** Keys that have not knocked yet, by their door's `user`. */
  #unused = new Map();
  #knocking = null;
  #knocks = 0;
  #timer;
  #ended = false;

  /** `addresses` are those in its pairing code, and `keys` are `{ door, key }` descriptions, newest first. */
  constructor(table, { fingerprint, addresses, keys = [] }) {
    this.#table = table;
    Object.assign(this, { fingerprint, addresses, keys, id: fingerprint.slice(0, 32) });
  }

  get here() {
    return Boolean(this.#line);
  }

  send(text) {
    this.#line?.send(text);
  }

  /** Takes an end that has just opened. The host chooses among several, and a guest follows the one that speaks. */
  meet(end) {
    const { hosting } = this.#table;
    if (this.#ended || (hosting && this.#line && performance.now() - this.#since < SAME_MOMENT_MS)) return end.close();
    const given = new Set();
    const line = new Line(end, hosting ? FROM_GUEST : FROM_HOST, {
      text: (text) => line === this.#line && this.#table.received(this, text),
      note: (note) => {
        if (this.#ended) return line.close();
        if (line !== this.#line) this.#adopt(line, end);
        return this.#hear(note, line, given);
      },
      lost: () => (line === this.#line ? this.hangUp() : line.close()),
      abused: () => this.#table.part(this, "abuse"),
    });
    if (hosting) this.#adopt(line, end);
  }

  /** Closes the line, and starts trying to get it back. */
  hangUp() {
    if (!this.#line) return;
    this.#line.close();
    this.#line = null;
    for (const { door, key } of this.#doors) {
      if (door.connection.signalingState === "have-local-offer") door.unlock({ ...key, sockets: [] }).catch(() => door.close());
    }
    this.seek();
    this.#table.closed(this);
  }

  /** Knocks at once, and then at each door in turn, less and less often. */
  seek() {
    this.#knocks = 0;
    this.#knock();
  }

  end(farewell) {
    this.#ended = true;
    this.#line?.close(farewell);
    this.#line = null;
    this.#stopKnocking();
    for (const end of [...this.#doors.map(({ door }) => door), ...this.#offered, ...this.#unused.values()]) end.close();
  }

  async #knock() {
    clearTimeout(this.#timer);
    if (this.#line || this.#ended || !this.keys.length) return;
    const timer = (this.#timer = setTimeout(() => this.#knock(), Math.min(KNOCK_MS + 500 * this.#knocks++, LONGEST_KNOCK_MS)));
    this.keys.push(this.keys.shift());
    const { door, key: credentials } = this.keys.at(-1);
    let key = this.#unused.get(door.user);
    this.#unused.delete(door.user);
    // A door made with the camera off hides its address, and some networks cannot look the name up.
    const guesses = door.sockets.flatMap(([address, port]) => (isNamed(address) ? this.addresses.map((known) => [known, port]) : []));
    try {
      key ??= await Key.make(this.#table.certificate, door, credentials);
      key.opened.then(() => {
        if (this.#knocking === key) this.#knocking = null;
        this.keys = this.keys.filter((each) => each.door !== door);
        this.meet(key);
      });
      await key.knock([...door.sockets, ...guesses]);
    } catch {
      // The browser will not take old credentials. The last key goes on knocking.
      return key?.close();
    }
    if (key.channel.readyState === "open") return;
    if (timer !== this.#timer) return key.close();
    this.#knocking?.close();
    this.#knocking = key;
  }

  #stopKnocking() {
    clearTimeout(this.#timer);
    this.#knocking?.close();
    this.#knocking = this.#timer = null;
  }

  #adopt(line, end) {
    this.#line?.close();
    [this.#line, this.#since] = [line, performance.now()];
    this.#doors = this.#doors.filter(({ door }) => door !== end);
    this.#stopKnocking();
    line.note({});
    this.#table.opened(this);
    this.#offerDoors(line).catch(console.warn);
  }

  async #offerDoors(line) {
    const doors = await Promise.all(Array.from({ length: SPARES }, () => Door.make(this.#table.certificate)));
    const stale = line !== this.#line;
    for (const door of stale ? doors : this.#offered) door.close();
    if (stale) return;
    this.#offered = doors;
    line.note({ doors: doors.map((door) => door.description) });
  }

  /** Spares are renewed in three notes, each allowed once on a line, and the old ones serve until the last. */
  async #hear(note, line, given) {
    const [kind] = Object.keys(note);
    if (!kind) return;
    if (given.has(kind)) throw new TypeError("Said twice");
    given.add(kind);
    if (kind === "doors") await this.#cutKeys(this.#spares(note.doors), line);
    else if (kind === "keys") this.#fitLocks(this.#spares(note.keys), line);
    else if (kind === "fitted") this.#keepKeys(this.keys.slice(0, SPARES));
    else if (kind === "farewell") this.#table.part(this, "farewell");
    else throw new TypeError("Not a note");
  }

  /** Whatever a note says, a spare lets in only the certificate that was scanned. */
  #spares(descriptions) {
    if (descriptions.length !== SPARES) throw new TypeError("Not spares");
    return descriptions.map((each) => checked({ ...each, fingerprint: this.fingerprint }));
  }

  async #cutKeys(doors, line) {
    if (new Set(doors.map((door) => door.user)).size < SPARES) throw new TypeError("Not spares");
    const keys = await Promise.all(doors.map((door) => Key.make(this.#table.certificate, door)));
    if (line !== this.#line) return keys.forEach((key) => key.close());
    doors.forEach((door, n) => this.#unused.set(door.user, keys[n]));
    this.#keepKeys([...doors.map((door, n) => ({ door, key: keys[n].description })), ...this.keys].slice(0, 2 * SPARES));
    line.note({ keys: keys.map((key) => key.description) });
  }

  #fitLocks(keys, line) {
    for (const { door } of this.#doors) door.close();
    this.#doors = this.#offered.splice(0).map((door, n) => ({ door, key: keys[n] }));
    for (const { door } of this.#doors) door.opened.then(() => this.meet(door));
    line.note({ fitted: true });
  }

  #keepKeys(keys) {
    this.keys = keys;
    for (const [user, key] of this.#unused) {
      if (keys.some(({ door }) => door.user === user)) continue;
      key.close();
      this.#unused.delete(user);
    }
    this.#table.save();
  }
}
