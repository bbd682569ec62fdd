// This device's certificate. Its fingerprint is what a scan trusts, and what gives a phone its seat back.
import { createStore, get, set } from "idb-keyval";

const DAY = 86_400_000;
const store = createStore("vulcania-live", "items");

/** A browser that blocks storage gets one that lasts as long as the page. */
export async function ownCertificate() {
  const kept = await Promise.resolve().then(() => get("certificate", store)).catch(() => null);
  if (kept?.expires > Date.now() + DAY) return kept;
  const made = await RTCPeerConnection.generateCertificate({ name: "ECDSA", namedCurve: "P-256", expires: 365 * DAY });
  await Promise.resolve().then(() => set("certificate", made, store)).catch(() => null);
  return made;
}
