// Copies text, and tells the app whether that worked.
import { copyText } from "../../keeping/giving.js";

export default function copy({ text }, bridge) {
  copyText(text).then(
    () => bridge.send("framework.shell.copied"),
    () => bridge.send("framework.shell.refuse", { reason: "Not copied: the browser would not allow it." }),
  );
}
