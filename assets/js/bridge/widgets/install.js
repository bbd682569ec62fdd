// Where the browser can install the app itself, a tap does that. Elsewhere it goes on to the app's instructions.
import { promptToInstall } from "../../keeping/device.js";

export default function install(button) {
  button.addEventListener("click", (event) => button.dataset.widget === "install" && promptToInstall() && event.stopPropagation());
}
