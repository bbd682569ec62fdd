// Asks for a fresh invitation whenever this device's addresses may have changed. A running camera reveals them.
import { step } from "../../live/table.js";

export default function invitation(element, bridge) {
  const invite = () => (element.isConnected ? step("invite", bridge) : removeEventListener("online", invite));
  element.addEventListener("playing", invite, true);
  addEventListener("online", invite);
  step("begin", bridge, { hosting: true });
  invite();
}
