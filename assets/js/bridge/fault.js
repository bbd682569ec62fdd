// A failure outside Python's own guard: in a command, a widget or the bridge. It is shown without Python's help.
import { copyText } from "../keeping/giving.js";

const MESSAGE = `<div class="dialog-body stack" data-fault>
  <h2 id="fault-title">Something went wrong</h2>
  <p>This is a fault in the app, not something you did. What you had saved is safe. If it keeps happening, reload.</p>
  <details><summary>Details</summary><pre tabindex="0"></pre></details>
  <div class="row">
    <button name="copy">Copy the details</button>
    <button name="reload">Reload</button>
    <button name="close" class="primary">Carry on</button>
  </div>
</div>`;

function showFault(error) {
  if (document.getElementById("fault")) return;
  const text = `${error}\n${error.stack ?? ""}`;
  const dialog = Object.assign(document.createElement("dialog"), { id: "fault", innerHTML: MESSAGE });
  dialog.setAttribute("aria-labelledby", "fault-title");
  dialog.querySelector("pre").textContent = text;
  const say = (words) => (dialog.querySelector("[name=copy]").textContent = words);
  const copy = () => copyText(text).then(() => say("Copied"), () => say("Not copied"));
  const acts = { copy, reload: () => location.reload(), close: () => dialog.close() };
  dialog.addEventListener("click", ({ target }) => acts[target.name]?.());
  dialog.addEventListener("close", () => dialog.remove());
  // First in the page, where `copyText` looks for the open dialog.
  document.body.prepend(dialog);
  dialog.showModal();
}

/** A browser's own notices, such as a skipped resize, come with no error. */
export function watchForFaults() {
  addEventListener("error", ({ error }) => error && showFault(error));
  addEventListener("unhandledrejection", ({ reason }) => reason && showFault(reason));
}
