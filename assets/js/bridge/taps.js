// Turns taps, changed fields and submitted forms into actions.
import { ignoreDoubleTaps } from "./double-tap.js";
import { dropDraft, keepDraft } from "./drafts.js";
import { edited } from "./screen.js";

const FIELDS = "input, select, textarea";
const IN_ERROR = "[data-action][aria-invalid=true]";
/** What a stray tap outside a dialog must not sweep away. */
const ROLLED = ".verdict, [data-die], [data-rolled]";

const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);

function fieldsOf(element) {
  const fields = element.matches("form") ? [...element.querySelectorAll(FIELDS)] : element.matches(FIELDS) ? [element] : [];
  return fields.filter((field) => field.name && (field.type !== "radio" || field.checked));
}

/** A submit button with an action of its own sends its form's fields to that action. */
function messageFrom(element, button) {
  const source = button?.dataset.action ? button : element;
  const fields = fieldsOf(element);
  const typed = Object.fromEntries(fields.map((field) => [field.name, valueOf(field)]));
  return { action: source.dataset.action, args: { ...JSON.parse(source.dataset.args ?? "{}"), ...typed } };
}

/** A field that saves itself and is in error holds up the main button of its page or dialog. */
function heldUp(event) {
  const field = event.target.closest(".primary")?.closest("dialog, main")?.querySelector(IN_ERROR);
  if (!field) return false;
  event.preventDefault();
  for (let folded = field.closest("details"); folded; folded = folded.parentElement.closest("details")) folded.open = true;
  field.closest(".field").querySelector(".field-error")?.removeAttribute("data-early");
  field.focus();
  return true;
}

/** An iPhone's number keys have no minus. */
function flipSign(field) {
  const bare = field.value.replace(/^\s*[-−+]/, "");
  field.value = /^\s*[-−]/.test(field.value) ? bare : `−${bare}`;
  field.focus();
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** `send(message, element, accepted)` calls `accepted` before the page is patched, if the action went through. */
export function listenForTaps(send) {
  let lastTyped = null;

  function act(element, button, typing = false) {
    const message = { ...messageFrom(element, button), typing: typing && lastTyped === element };
    if (element.matches(FIELDS)) message.field = element.name;
    lastTyped = typing ? element : null;
    send(message, button ?? element, () => {
      for (const field of fieldsOf(element)) {
        edited.delete(field);
        dropDraft(field);
      }
      // Leaving the field puts a phone's keyboard away, and lets the patch empty it.
      if (element.matches("form") && element.contains(document.activeElement)) {
        (button ?? element.closest("dialog, main")).focus({ preventScroll: true });
      }
    });
  }

  /** A field that waits to be left is saved when the whole page is. */
  function saveTheRest() {
    for (const field of edited) if (field.isConnected && field.matches("input[data-action]:not([data-live], [type=file])")) act(field);
  }

  function leave() {
    saveTheRest();
    send({ leaving: true });
  }

  ignoreDoubleTaps();
  addEventListener("popstate", saveTheRest);
  addEventListener("pagehide", leave);
  document.addEventListener("visibilitychange", () => document.hidden && leave());
  document.addEventListener("click", (event) => {
    if (event.target.matches("dialog[data-depth]")) return event.target.querySelector(ROLLED) || send({ action: "framework.shell.close" });
    if (event.target.closest("[data-sign]")) return flipSign(event.target.closest(".field").querySelector("input"));
    if (heldUp(event)) return;
    const element = event.target.closest("[data-action]");
    if (!element || element.matches(`form, ${FIELDS}`) || (element.form && element.type === "submit")) return;
    event.preventDefault();
    act(element);
  });
  document.addEventListener("submit", (event) => {
    event.preventDefault();
    act(event.target, event.submitter);
  });
  document.addEventListener("input", ({ target }) => {
    edited.add(target);
    keepDraft(target);
    if (target.matches("[data-action][data-live]")) act(target, null, true);
  });
  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-action]:not([data-live], [type=file])")) act(target);
    lastTyped = null;
  });
  document.addEventListener(
    "cancel",
    (event) => {
      if (!event.target.matches("dialog[data-depth]")) return;
      event.preventDefault();
      send({ action: "framework.shell.close" });
    },
    true,
  );
}
