// Carries messages between the page and Python: one JSON string each way.
import commands from "folder:./commands";
import widgetKinds from "folder:./widgets";
import { markDevice } from "../keeping/device.js";
import announce from "./commands/announce.js";
import { watchForFaults } from "./fault.js";
import { makeRoomForKeyboard } from "./keyboard.js";
import { showTabs } from "./navigation.js";
import { dropPicture, lastPicture, takePicture } from "./picture.js";
import { mountScreen, showPage, showScreen, showTheme } from "./screen.js";
import { storage, takePointOnLeaving, writtenOver } from "./storage.js";
import { listenForTaps } from "./taps.js";

const TOAST_MS = 5000;
const wide = matchMedia("(min-width: 48rem)");
const held = [];
const widgets = new WeakMap();
let python = null;
let busy = false;
let shownRoute;
let toastTimer;
let toldToast;
let onConnected;

const hasDialog = () => document.querySelector("dialog[data-depth]");
const toastText = () => document.querySelector("[data-toast] p")?.textContent;

/** A message sent before Python is up, or while it is answering another, is held and then carried out. */
function send(message, element, accepted) {
  const hurried = message.action && !message.quiet ? true : undefined;
  held.push({ message: { route: location.hash, hurried, ...message }, element, accepted });
  if (!python) element?.classList.add("held");
  if (!python || busy) return;
  busy = true;
  while (held.length) {
    try {
      exchange(held.shift());
    } catch (error) {
      reportError(error);
    }
  }
  busy = false;
}

function exchange({ message: { content, ...message }, element, accepted }) {
  element?.classList.remove("held");
  if (message.action) dropPicture();
  const reply = JSON.parse(python(JSON.stringify({ wide: wide.matches, site: location.origin + location.pathname, ...message }), content));
  if (reply.done) accepted?.();
  if (reply.route !== message.route) {
    history.pushState({}, "", reply.route);
    for (const later of held) later.message.route = reply.route;
  }
  if (!history.state) history.replaceState({ first: shownRoute === undefined }, "");
  shownRoute = reply.route;
  showTheme(reply.theme);
  showTabs(reply.tabs, reply.route);
  const unfinished = showScreen(reply, "changed" in message) || reply.unfinished;
  // From the first page Back would leave the app, so a dialog there gets a step of its own.
  if (history.state.first && hasDialog()) history.pushState({}, "");
  if (document.documentElement.toggleAttribute("data-unfinished", unfinished)) requestAnimationFrame(() => setTimeout(finish));
  else takePicture(reply);
  if ((message.action && !message.quiet) || toastText() !== toldToast) tellToast();
  runWidgets();
  // A microtask still counts as part of the tap, which the clipboard and the share sheet need.
  for (const command of reply.commands) queueMicrotask(() => commands[command.name](command.arguments, bridge));
}

/** The answer to a tap is drawn first. What is out of sight, or under a dialog, follows that frame. */
function finish() {
  if (document.documentElement.hasAttribute("data-unfinished")) send({});
}

/** A toast that is only news goes by itself. */
function tellToast() {
  clearTimeout(toastTimer);
  toldToast = toastText();
  const toast = document.querySelector("[data-toast]");
  if (!toast) return;
  announce({ text: toldToast });
  if (!toast.matches("[data-stays]")) toastTimer = setTimeout(() => send({ dismiss: true }), TOAST_MS);
}

/** `widgets/NAME.js` takes over each `[data-widget=NAME]` once, and may return a function to call after each patch. */
function runWidgets() {
  for (const element of document.querySelectorAll("[data-widget]")) {
    const name = element.dataset.widget;
    if (widgets.get(element)?.name === name) {
      patch(widgets.get(element));
      continue;
    }
    const widget = { name };
    widgets.set(element, widget);
    queueMicrotask(() => element.isConnected && (widget.patched = widgetKinds[name](element, bridge)));
  }
}

/** A widget that fails is left alone from then on, so that the rest of the page goes on working. */
function patch(widget) {
  try {
    widget.patched?.();
  } catch (error) {
    widget.patched = null;
    reportError(error);
  }
}

/**
 * Follows the address. A link that is followed has no state yet. Back closes an open dialog and stays on the page,
 * or else gets the whole page at once, for the browser to scroll to where it was left.
 */
function follow({ state }) {
  if (!state) return send({ hurried: true });
  if (!hasDialog()) return send({});
  history.pushState({}, "", shownRoute || location.pathname + location.search);
  send({ action: "framework.shell.close" });
}

function connect(handle) {
  python = handle;
  watchForFaults();
  send({});
  onConnected();
}

export const bridge = {
  connected: new Promise((resolve) => (onConnected = resolve)),

  /** `content` is a file's bytes, which cross beside the message and reach the action under that name. */
  send: (action, args = {}, content) => send({ action, args, content }),

  /** As `send`, for news that nobody tapped for: a toast or a field's error stays on screen. */
  report: (action, args) => send({ action, args, quiet: true }),

  /** Returns whether the last page is already back on screen. */
  install() {
    window.vulcania = { connect, storage };
    mountScreen();
    listenForTaps(send);
    addEventListener("popstate", follow);
    for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, finish, true);
    addEventListener("storage", (event) => {
      if (event.key?.startsWith("vulcania:") !== false) send({ changed: event.key, lost: writtenOver(event) });
    });
    // A page that was frozen in the background has missed what other tabs saved meanwhile.
    document.addEventListener("visibilitychange", () => document.hidden || send({ changed: null }));
    takePointOnLeaving();
    markDevice();
    makeRoomForKeyboard();
    wide.addEventListener("change", () => send({}));

    const picture = lastPicture();
    showTheme(picture.theme);
    if (picture.route !== location.hash) return false;
    showTabs(picture.tabs, picture.route);
    showPage(picture.route, picture.page);
    return true;
  },
};
