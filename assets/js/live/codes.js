// A pairing code: a description as one short line. The host's is an invitation, and a guest's is a reply to one.
import { checked } from "./description.js";

const MARK = "vulcania-table";
/** Raise this when two releases could no longer understand each other's messages. */
const VERSION = 1;
const LONGEST = 2000;

/** Pairing cannot go on. The message is a key of `TROUBLES` in pages/table/pairing.py, which has the words. */
export class Trouble extends Error {}

const packed = (hex) => btoa(String.fromCharCode(...hex.match(/../g).map((pair) => parseInt(pair, 16)))).replace("=", "");
const unpacked = (text) => [...atob(text)].map((letter) => letter.charCodeAt(0).toString(16).padStart(2, "0")).join("");

/** `ticket` is empty in an invitation. In a reply it is the invitation's `user`. */
export function writeCode({ user, password, sockets, fingerprint }, ticket = "") {
  return [MARK, VERSION, ticket, user, password, ...sockets.flat(), packed(fingerprint)].join(",");
}

export function readCode(text) {
  const [mark, version, ticket, user, password, ...rest] = text.slice(0, LONGEST).replace(/\s/g, "").split(",");
  if (mark.toLowerCase() !== MARK) throw new Trouble("foreign");
  if (Number(version) > VERSION) throw new Trouble("newer");
  if (Number(version) < VERSION) throw new Trouble("older");
  try {
    const fingerprint = unpacked(rest.pop());
    const sockets = rest.flatMap((address, n) => (n % 2 ? [] : [[address, Number(rest[n + 1])]]));
    return { ticket, ...checked({ user, password, fingerprint, sockets }) };
  } catch {
    throw new Trouble("damaged");
  }
}
