// Turns taps, changed fields and submitted forms into actions.
import { edited } from "./screen.js";

const FIELDS = "input, select, textarea";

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

/** `send(message, element, accepted)` calls `accepted` before the page is patched, if the action went through. */
export function listenForTaps(send) {
  let lastTyped = null;

  function act(element, button, typing = false) {
    const message = { ...messageFrom(element, button), typing: typing && lastTyped === element };
    lastTyped = typing ? element : null;
    send(message, button ?? element, () => {
      fieldsOf(element).forEach((field) => edited.delete(field));
      // Leaving the field puts a phone's keyboard away, and lets the patch empty it.
      if (element.matches("form") && element.contains(document.activeElement)) {
        (button ?? element.closest("dialog, main")).focus({ preventScroll: true });
      }
    });
  }

  document.addEventListener("click", (event) => {
    if (event.target.matches("dialog[data-depth]")) return send({ action: "framework.shell.close" });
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
    if (target.matches("[data-action][data-live]")) act(target, null, true);
  });
  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-action]:not([data-live], [type=file])")) act(target);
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
