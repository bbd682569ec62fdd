// First meetings: the host invites, a guest replies, and the host admits the reply that it scans.
import { lookApart } from "./addresses.js";
import { readCode, Trouble, writeCode } from "./codes.js";
import { Door, Key } from "./ends.js";

const MOST_GUESTS = 12;
const OPEN_INVITATIONS = 4;
const PATIENCE_MS = 15_000;

const elapsed = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Pairing {
  #table;
  #show;
  /** Every invitation's description by its ticket, and the latest doors that nobody has come through. */
  #invitations = new Map();
  #doors = [];
  #admitted = new Set();
  #reply = null;
  #ended = false;

  /** `show({ code, trouble })` tells the page. */
  constructor(table, show) {
    [this.#table, this.#show] = [table, show];
  }

  async invite() {
    const door = await Door.make(this.#table.certificate);
    if (this.#ended) return door.close();
    this.#invitations.set(door.description.user, door.description);
    if (this.#doors.push(door) > OPEN_INVITATIONS) this.#doors.shift().close();
    this.#show({ code: writeCode(door.description) });
  }

  /** Takes the other device's code. Throws a `Trouble`. */
  take(text) {
    const code = readCode(text);
    if (Boolean(code.ticket) !== this.#table.hosting) throw new Trouble(code.ticket ? "reply" : "invitation");
    return code.ticket ? this.#admit(code) : this.#answer(code);
  }

  end() {
    this.#ended = true;
    for (const end of [...this.#doors, this.#reply]) end?.close();
  }

  async #answer(invitation) {
    this.#reply?.close();
    const key = (this.#reply = await Key.make(this.#table.certificate, invitation));
    key.opened.then(() => {
      this.#reply = null;
      this.#table.pair(invitation).meet(key);
    });
    await key.knock(invitation.sockets);
    if (this.#ended) return key.close();
    this.#show({ code: writeCode(key.description, invitation.user), trouble: "" });
    await elapsed(2 * PATIENCE_MS);
    if (this.#reply === key && !this.#ended) throw new Trouble(causeBetween(invitation, key.description, "unanswered"));
  }

  async #admit(reply) {
    if (this.#admitted.has(reply.user)) return;
    const invitation = this.#invitations.get(reply.ticket);
    if (!invitation) throw new Trouble("expired");
    const others = this.#table.peers.filter(({ fingerprint }) => fingerprint !== reply.fingerprint);
    if (others.length >= MOST_GUESTS) throw new Trouble("full");
    this.#admitted.add(reply.user);
    this.#show({ trouble: "", admitting: true });
    const door = await this.#doorOf(invitation);
    await door.unlock(reply);
    this.invite().catch(console.warn);
    const opened = await Promise.race([door.opened, elapsed(PATIENCE_MS)]);
    if (this.#ended) return door.close();
    if (opened) {
      this.#show({ admitting: false });
      return this.#table.pair(reply).meet(door);
    }
    door.close();
    this.#admitted.delete(reply.user);
    throw new Trouble(causeBetween(reply, invitation, "isolated"));
  }

  /** Players who scan together all reply to one invitation, so each but the first needs a copy of its door. */
  async #doorOf(invitation) {
    const index = this.#doors.findIndex((door) => door.description === invitation);
    if (index >= 0) return this.#doors.splice(index, 1)[0];
    return Door.make(this.#table.certificate, invitation).catch(() => Promise.reject(new Trouble("expired")));
  }
}

function causeBetween(theirs, ours, otherwise) {
  if (!ours.sockets.length) return "offline";
  if (!theirs.sockets.length) return "other-offline";
  return lookApart(theirs.sockets, ours.sockets) ? "apart" : otherwise;
}
