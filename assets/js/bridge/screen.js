// Puts Python's HTML on screen without losing focus, scroll or half-typed text.
import { Idiomorph } from "idiomorph";
import { restoreDrafts } from "./drafts.js";
import { placeOfFocus, returnTo } from "./focus.js";
import { placeToast } from "./toast.js";

const page = Object.assign(document.createElement("main"), { tabIndex: -1 });
const overlay = document.createElement("div");
const shown = { route: null, page: null, overlay: null };

/** Fields whose text Python has not taken yet. */
export const edited = new Set();

const FIELDS = "select, input, textarea";

/** A field's text and choice are not in its markup. */
const isAsDrawn = (field) =>
  field.options
    ? field.selectedIndex === (field.querySelector("[selected]")?.index ?? 0)
    : field.checked === field.defaultChecked && (field.value === field.defaultValue || field.type === "checkbox");

/** Most of a page is as it was. */
function unchanged(node, fresh) {
  if (!node.isEqualNode(fresh)) return false;
  const own = node.closest?.(FIELDS);
  return (own ? [own] : [...(node.querySelectorAll?.(FIELDS) ?? [])]).every(isAsDrawn);
}

const morphing = {
  morphStyle: "innerHTML",
  // Idiomorph would also freeze the children of a button that has the focus.
  get ignoreActiveValue() {
    return document.activeElement?.matches("input, textarea");
  },
  callbacks: {
    // A widget may fill an element of its own, such as a video or a canvas.
    beforeNodeMorphed: (node, fresh) => !(node.dataset && "keep" in node.dataset) && !unchanged(node, fresh),
    beforeAttributeUpdated: (name, node) => {
      if (name === "open") return false;
      return !(["value", "checked", "selected"].includes(name) && edited.has(node.closest("select") ?? node));
    },
  },
};

export function mountScreen() {
  document.getElementById("app").replaceChildren(page, overlay);
}

export function showTheme(theme) {
  if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
  else delete document.documentElement.dataset.theme;
}

/** What another tab saved also replaces the text of the field in focus, or the next key would write over it. */
export function showPage(route, html, fromAnotherTab = false) {
  if (route !== shown.route) {
    const moved = shown.route !== null;
    page.innerHTML = html;
    edited.clear();
    if (moved) arrive();
  } else if (html !== shown.page) {
    const place = page.contains(document.activeElement) && placeOfFocus();
    Idiomorph.morph(page, html, { ...morphing, ignoreActiveValue: morphing.ignoreActiveValue && !fromAnotherTab });
    if (place) returnTo(place, page);
  }
  restoreDrafts(edited);
  Object.assign(shown, { route, page: html });
  const title = `${page.querySelector("h1")?.textContent ?? "Table companion"} · Vulcania`;
  if (document.title !== title) document.title = title;
}

/** Where the focus was when each open dialog was opened, the first dialog's first. */
const openers = [];

/**
 * A modal dialog makes the page inert, and the browser styles and paints all of it again when that changes. So in a
 * hurry a dialog only looks open, or closed, until the next frame. Meanwhile this is where the focus was.
 */
let unsettled = null;

/** Returns whether a dialog is waiting for the next call to open or close for real. */
export function showScreen({ route, page: content, overlay: html, hurried }, fromAnotherTab) {
  overlay.querySelector("dialog[hidden]")?.remove();
  const before = overlay.querySelector("dialog");
  const goes = before && !html.includes(`id="${before.id}"`);
  // An iPhone raises its keyboard only for a field that gets the focus within the tap.
  const canWait = html.includes("<dialog") ? !before && !html.includes(" autofocus") : goes && route === shown.route;
  const waits = Boolean(hurried && canWait && !unsettled);
  const changes = html !== shown.overlay || unsettled;
  if (changes) unsettled ??= focusNow();
  // Moving the focus styles the screen, so that comes after every change to it.
  if (goes) waits ? hide(before) : before.remove();
  if (html !== shown.overlay) drawOverlay(html);
  if (content !== null) showPage(route, content, fromAnotherTab);
  if (!changes) return false;
  const dialog = overlay.querySelector("dialog[data-depth]");
  if (!waits) settle(dialog);
  else if (dialog) dialog.open = true;
  if (!dialog) placeToast(overlay.querySelector("[data-toast]"), page);
  return waits;
}

const focusNow = () => ({ place: placeOfFocus(), inOverlay: overlay.contains(document.activeElement) });

function hide(dialog) {
  dialog.replaceChildren();
  dialog.hidden = true;
  delete dialog.dataset.depth;
}

function drawOverlay(html) {
  if (overlay.querySelector("dialog[data-depth]")) Idiomorph.morph(overlay, html, morphing);
  else if (overlay.querySelector("dialog")) overlay.insertAdjacentHTML("beforeend", html);
  else overlay.innerHTML = html;
  shown.overlay = html;
  restoreDrafts(edited);
  overlay.querySelector("dialog :is(h1, h2)")?.setAttribute("id", "dialog-title");
}

/** Makes the dialog modal, and moves the focus into it, or back to where it came from. */
function settle(dialog) {
  const { place, inOverlay } = unsettled;
  unsettled = null;
  const depth = Number(dialog?.dataset.depth ?? 0);
  if (dialog && !dialog.matches(":modal")) {
    dialog.open = false;
    dialog.showModal();
  }
  if (depth > openers.length) {
    while (depth > openers.length) openers.push(place);
    (dialog.querySelector("[autofocus]") ?? dialog).focus();
  } else if (depth < openers.length) {
    returnTo(openers.splice(depth)[0], dialog ?? page);
  } else if (inOverlay) {
    returnTo(place, dialog ?? page);
  }
}

/** A dialog may be open already, having been drawn before its page. */
function arrive() {
  const place = { element: page, around: [], index: 0 };
  if (overlay.querySelector("dialog")) openers.fill(place);
  else openers.length = 0;
  if (unsettled) unsettled.place = place;
  scrollTo(0, 0);
  page.focus({ preventScroll: true });
}
