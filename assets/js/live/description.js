// The few fields of a session description that differ from one connection to the next. The rest is a template, so
// another device never gets to write a line of it.
import { isLocal } from "./addresses.js";

const MOST_SOCKETS = 6;

const fits = (text, pattern) => typeof text === "string" && pattern.test(text);
const localOnly = (sockets) =>
  sockets.filter(([address, port]) => typeof address === "string" && isLocal(address) && Number.isInteger(port) && port >= 1024 && port < 65536);

export function describe(sdp) {
  const field = (name) => new RegExp(`^a=${name}(\\S+)`, "m").exec(sdp)[1];
  const sockets = [...sdp.matchAll(/^a=candidate:\S+ 1 udp \d+ (\S+) (\d+) typ host/gim)].map(([, address, port]) => [address, Number(port)]);
  return {
    user: field("ice-ufrag:"),
    password: field("ice-pwd:"),
    fingerprint: field("fingerprint:sha-256 ").replaceAll(":", "").toLowerCase(),
    sockets: localOnly(sockets).slice(0, MOST_SOCKETS),
  };
}

/** Another device's description, without any socket that is not local. Throws if it is malformed. */
export function checked({ user, password, fingerprint, sockets }) {
  const sound = fits(user, /^[a-z\d+/]{4,64}$/i) && fits(password, /^[a-z\d+/]{22,64}$/i) && fits(fingerprint, /^[\da-f]{64}$/);
  if (!sound || sockets.length > MOST_SOCKETS) throw new TypeError("Not a description");
  return { user, password, fingerprint, sockets: localOnly(sockets).map(([address, port]) => [address, port]) };
}

/** The side that offers starts the encryption: it is the last to learn of the other, so nothing times out before. */
export function sessionOf(type, { user, password, fingerprint }) {
  const lines = [
    "v=0",
    "o=- 1 1 IN IP4 0.0.0.0",
    "s=-",
    "t=0 0",
    "a=group:BUNDLE 0",
    "m=application 9 UDP/DTLS/SCTP webrtc-datachannel",
    "c=IN IP4 0.0.0.0",
    "a=mid:0",
    "a=ice-options:trickle",
    `a=ice-ufrag:${user}`,
    `a=ice-pwd:${password}`,
    `a=fingerprint:sha-256 ${fingerprint.toUpperCase().match(/../g).join(":")}`,
    `a=setup:${type === "offer" ? "active" : "passive"}`,
    "a=sctp-port:5000",
    "a=max-message-size:65536",
  ];
  return { type, sdp: `${lines.join("\r\n")}\r\n` };
}

/** One's own session, under credentials that were agreed earlier. The standard forbids this; browsers allow it today. */
export const rewritten = ({ type, sdp }, { user, password }) => ({
  type,
  sdp: sdp.replace(/ice-ufrag:\S+/g, `ice-ufrag:${user}`).replace(/ice-pwd:\S+/g, `ice-pwd:${password}`),
});
