// The tactical map's hands: tap, drag, paint, pinch and keys. Python draws the map and decides what each one means.
import { listenForKeys } from "../map/keys.js";
import { listenForPointers } from "../map/pointers.js";
import { Surface } from "../map/surface.js";

export default function map(element, bridge) {
  const surface = new Surface(element, bridge);
  listenForPointers(surface);
  listenForKeys(surface);
  surface.patched();
  return () => surface.patched();
}
