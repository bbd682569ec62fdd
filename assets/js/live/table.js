// This device's part in a live table: its paired devices, kept across reloads. What they say to each other is Python's.
import { keepAwake } from "../bridge/awake.js";
import { storage } from "../bridge/storage.js";
import { numbered } from "./addresses.js";
import { Trouble } from "./codes.js";
import { ownCertificate } from "./identity.js";
import { Pairing } from "./pairing.js";
import { Peer } from "./peer.js";
import { SAVED } from "./saved.js";

/** A table that nobody has sat at for this long is over. */
const EVENING_MS = 12 * 3_600_000;
const SAVE_MS = 60_000;
const OTHER_TAB_MS = 3000;
const PAGE = "pages.table.pairing";

let table = null;
let steps = Promise.resolve();

class Table {
  peers = [];
  #bridge;
  #ending = new AbortController();

  constructor(bridge, hosting, certificate, saved) {
    this.#bridge = bridge;
    Object.assign(this, { hosting, certificate, met: saved?.met ?? Date.now() });
    this.pairing = new Pairing(this, (news) => bridge.report(`${PAGE}.hear`, news));
    this.peers = (saved?.peers ?? []).map((peer) => new Peer(this, peer));
    const { signal } = this.#ending;
    const seek = () => document.hidden || this.peers.forEach((peer) => peer.seek());
    addEventListener("online", seek, { signal });
    document.addEventListener("visibilitychange", seek, { signal });
    // Saying nothing would leave the others waiting for the silence to grow long enough.
    addEventListener("pagehide", ({ persisted }) => persisted || this.peers.forEach((peer) => peer.end()), { signal });
    const saving = setInterval(() => this.save(), SAVE_MS);
    signal.addEventListener("abort", () => clearInterval(saving));
    signal.addEventListener("abort", keepAwake());
    this.peers.forEach((peer) => peer.seek());
    this.save();
  }

  find(id) {
    return this.peers.find((peer) => peer.id === id);
  }

  /** The peer for a code that was scanned. A guest has one host. */
  pair({ fingerprint, sockets }) {
    const replaced = this.peers.filter((peer) => peer.fingerprint === fingerprint || !this.hosting);
    replaced.forEach((peer) => peer.end());
    const peer = new Peer(this, { fingerprint, addresses: numbered(sockets) });
    this.peers = [...this.peers.filter((each) => !replaced.includes(each)), peer];
    if (this.hosting) this.#bridge.report("live.wire.scanned", { peer: peer.id });
    else this.#bridge.report(`${PAGE}.paired`);
    return peer;
  }

  opened(peer) {
    this.save();
    this.#bridge.report("live.wire.opened", { peer: peer.id });
  }

  received(peer, text) {
    this.#bridge.report("live.wire.received", { peer: peer.id, text });
  }

  closed(peer) {
    this.save();
    this.#bridge.report("live.wire.closed", { peer: peer.id });
  }

  /** Unpairs a device, so that it needs a new scan. With a `cause`, it was not Python that asked, so Python is told. */
  part(peer, cause) {
    peer.end({ farewell: true });
    this.peers = this.peers.filter((each) => each !== peer);
    this.closed(peer);
    if (cause) this.#bridge.report(`${PAGE}.parted`, { cause });
  }

  save() {
    if (this.#ending.signal.aborted) return;
    const here = this.peers.some((peer) => peer.here);
    if (here) this.met = Date.now();
    const part = this.hosting ? "hosting" : here ? "seated" : this.peers.length ? "away" : "";
    if (part) document.documentElement.dataset.table = part;
    else delete document.documentElement.dataset.table;
    const peers = this.peers.map(({ fingerprint, addresses, keys }) => ({ fingerprint, addresses, keys }));
    storage.write(SAVED, part ? JSON.stringify({ hosting: this.hosting, met: this.met, peers }) : undefined);
  }

  end() {
    this.#ending.abort();
    this.pairing.end();
    this.peers.splice(0).forEach((peer) => peer.end({ farewell: true }));
    delete document.documentElement.dataset.table;
    storage.write(SAVED);
  }
}

/** One tab speaks for a device. Resolves to whether this is it. A tab that is overruled starts again without the table. */
let speaking = !navigator.locks;
function speakForDevice(options) {
  return new Promise((resolve) => {
    if (speaking) return resolve(true);
    const forGood = () => new Promise(() => resolve((speaking = true)));
    navigator.locks.request(SAVED, options, forGood).catch((error) => (speaking ? location.reload() : resolve(error.name === "SecurityError")));
  });
}

function savedTable() {
  try {
    const saved = JSON.parse(storage.read(SAVED));
    return Date.now() - saved.met < EVENING_MS ? saved : null;
  } catch {
    return null;
  }
}

const STEPS = {
  async resume(bridge) {
    if (!(await speakForDevice({ signal: AbortSignal.timeout(OTHER_TAB_MS) }))) return;
    const saved = savedTable();
    if (saved) table = new Table(bridge, saved.hosting, await ownCertificate(), saved);
    else storage.write(SAVED);
    bridge.report(saved ? "live.wire.resume" : "live.wire.leave");
  },
  async begin(bridge, { hosting }) {
    if (table?.hosting === hosting) return;
    table?.end();
    await speakForDevice({ steal: true });
    const saved = savedTable();
    table = new Table(bridge, hosting, await ownCertificate(), saved?.hosting === hosting ? saved : null);
  },
  invite: () => table?.hosting && table.pairing.invite(),
  take(bridge, { code }) {
    (async () => table?.pairing.take(code))().catch((error) => complain(bridge, error));
  },
  end() {
    table?.end();
    table = null;
  },
};

function complain(bridge, error) {
  if (!(error instanceof Trouble)) console.warn(error);
  bridge.report(`${PAGE}.hear`, { trouble: error instanceof Trouble ? error.message : "unable", admitting: false });
}

/** Takes one of `STEPS`, after those before it. */
export function step(name, bridge, details) {
  steps = steps.then(() => STEPS[name](bridge, details)).catch((error) => complain(bridge, error));
}

export const send = (peer, text) => table?.find(peer)?.send(text);

export function drop(id, forget) {
  const peer = table?.find(id);
  if (peer && forget) table.part(peer);
  else peer?.hangUp();
}
