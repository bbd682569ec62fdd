// The clipboard, the share sheet and saved files. Each rejects if it did not happen.
//
// WebKit allows the first two only while it is handling a tap, so nothing may be awaited between the tap and the call.

const refused = (message) => new DOMException(message, "NotAllowedError");

/** The clipboard API needs HTTPS; selecting a field also works from a plain address on a home network. */
function copyBySelecting(text) {
  const focused = document.activeElement;
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "visually-hidden" });
  (document.querySelector("dialog[open]") ?? document.body).append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus({ preventScroll: true });
  if (!copied) throw refused("The selection was not copied");
}

/** `text` may be a promise: the clipboard is then claimed within the tap, and filled afterwards. */
export async function copyText(text) {
  if (text instanceof Promise) {
    if (!window.ClipboardItem) return copyText(await text);
    const blob = text.then((whole) => new Blob([whole], { type: "text/plain" }));
    return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]).finally(() => blob);
  }
  return navigator.clipboard ? navigator.clipboard.writeText(text) : copyBySelecting(text);
}

/** Android's share sheet refuses `.json`, and says so only once it is too late. Import judges by content. */
export async function shareFile({ name, text, type = "application/json" }) {
  const typed = new File([text], name, { type });
  const plain = new File([text], name.replace(/json$/, "txt"), { type: "text/plain" });
  const choices = /Android|Chrome/.test(navigator.userAgent) ? [plain] : [typed, plain];
  const file = choices.find((each) => navigator.canShare?.({ files: [each] }));
  await withTap(() => navigator.share(file ? { files: [file] } : { text }));
}

/** An app installed on iOS has no downloads. Its share sheet has Save to Files. */
export async function saveFile({ name, text, type = "application/json" }) {
  if (navigator.standalone && navigator.share) return shareFile({ name, text, type });
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The player closed the share sheet, which needs no message. */
export const wasCancelled = (error) => error.name === "AbortError";

const READY = `<div class="dialog-body stack">
  <h2>Your file is ready</h2>
  <div class="row"><button name="cancel">Cancel</button><button name="go" class="primary grow" autofocus>Choose where it goes</button></div>
</div>`;

/** The share sheet takes no promise. If the tap has worn off while pictures were being read, this asks for another. */
function withTap(open) {
  return open().catch((error) => {
    if (error.name !== "NotAllowedError") throw error;
    const dialog = Object.assign(document.createElement("dialog"), { innerHTML: READY, ariaLabel: "Your file is ready" });
    document.body.prepend(dialog);
    dialog.showModal();
    return new Promise((resolve, reject) => {
      dialog.onclick = ({ target }) => {
        if (target.name === "go") resolve(open());
        if (target.name) dialog.close();
      };
      dialog.onclose = () => reject(new DOMException("Cancelled", "AbortError"));
    }).finally(() => dialog.remove());
  });
}
