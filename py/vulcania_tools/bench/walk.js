// Runs before the app's scripts. Sets the page up for a tap of the tour, makes that tap and times it.
window.walk = {};
{
  // The other commands would leave the page, open the system's own dialogs or start a worker.
  const HARMLESS = ["announce", "reveal"];
  const PATIENCE_MS = 30_000;
  const FIELDS = "input, select, textarea";
  let handle, replayer, answered, deed;

  function answer(text, content) {
    const reply = handle(text, content);
    const at = reply.lastIndexOf('"commands":');
    const commands = JSON.parse(`{${reply.slice(at)}`).commands.filter(({ name }) => HARMLESS.includes(name));
    answered?.(/^\{"done": ?true/.test(reply) && !reply.includes("data-fault"));
    answered = null;
    return `${reply.slice(0, at)}"commands":${JSON.stringify(commands)}}`;
  }

  let bridge;
  Object.defineProperty(window, "vulcania", {
    get: () => bridge,
    set: (given) => (bridge = { ...given, connect: (python) => ((handle = python), given.connect(answer)) }),
  });

  walk.begin = (source, shared) => {
    const builtins = handle.__builtins__;
    const names = builtins.get("dict")();
    builtins.get("exec")(`${source}\nimport gc\napp = next(each for each in gc.get_objects() if type(each) is App)`, names);
    replayer = names.get("Replayer")(names.get("app"), shared);
  };

  const redraw = () => dispatchEvent(new StorageEvent("storage", { key: "vulcania:none" }));

  walk.beginWith = (texts) => replayer.begin_with(texts);

  /** Brings this message's control into view, and gives a function that sends the message through the bridge. */
  function controlFor({ action, args, route }) {
    const screen = document.querySelector("dialog[open]") ?? document.querySelector("main");
    if (!action) return () => (location.hash === route ? redraw() : (location.hash = route));
    const sends = (each) => Object.entries(JSON.parse(each.dataset.args ?? "{}")).every(([name, value]) => JSON.stringify(args[name]) === JSON.stringify(value));
    const control = [...screen.querySelectorAll(`[data-action="${action}"]`)].find((each) => sends(each) && (!each.matches(FIELDS) || each.name in args));
    for (let folded = control?.closest("details"); folded; folded = folded.parentElement.closest("details")) folded.open = true;
    control?.focus();
    control?.scrollIntoView({ block: "center", behavior: "instant" });
    const standIn = Object.assign(document.createElement("span"), { hidden: true });
    Object.assign(standIn.dataset, { action, args: JSON.stringify(args) });
    document.body.append(standIn);
    return () => (standIn.click(), standIn.remove());
  }

  walk.leadUpTo = async ({ route, steps }) => {
    const wide = matchMedia("(min-width: 48rem)").matches;
    replayer.lead_up_to(JSON.stringify(steps.map((step) => ({ ...step, message: { ...step.message, wide } }))));
    history.replaceState({}, "", route || "#");
    redraw();
    deed = controlFor(steps.at(-1).message);
    await new Promise(probe.afterPaint);
  };

  /** Milliseconds from `since` until the frame after the app's answer, or null if the app did not do as on the tour. */
  function timed(since) {
    const time = new Promise((resolve, reject) => {
      answered = (done) => probe.afterPaint((now) => resolve(done ? now - since : null));
      setTimeout(reject, PATIENCE_MS, new Error(`The app never heard a tap at ${location.hash}.`));
    });
    deed();
    deed = null;
    return time;
  }

  walk.unaided = () => timed(performance.now());

  // Wherever the finger lands, it works the control that is due.
  for (const kind of ["pointerdown", "pointerup", "mousedown", "click"]) {
    const touched = (event) => {
      if (!deed || !event.isTrusted) return;
      event.stopImmediatePropagation();
      if (kind.startsWith("pointer")) return;
      event.preventDefault();
      if (kind === "click") walk.time = timed(event.timeStamp);
    };
    addEventListener(kind, touched, true);
  }
}
