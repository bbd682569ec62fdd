// A second tap on the same spot, too soon to be an answer to the first, is a slip of the thumb. It does nothing,
// whatever has come under the finger meanwhile.
const SOON_MS = 350;
const NEAR_PX = 32;
const ACTS = "button, a[href], summary, label.check, [type=checkbox], [data-action]:not(form, input, select, textarea)";
const REPEATS = ".stepper, .pips, .die-pad, .bar-pad, .map-frame, [data-repeats]";

/** Names the stepper, pips or keypad that an element is in, in terms that outlast a patch. */
function repeaterOf(element) {
  const group = element.closest(REPEATS);
  return group && `${group.classList[0]} ${group.dataset.repeats ?? group.getAttribute("aria-label")}`;
}

export function ignoreDoubleTaps() {
  let first = null;
  let pressed = null;
  let slip = false;

  // Events carry the time of the touch itself, so a slow answer to the first tap makes no difference.
  function press(event) {
    const { target, timeStamp, clientX, clientY } = event;
    pressed = { acts: target.matches("dialog") || target.closest(`${ACTS}, .map-frame`), repeater: repeaterOf(target), clientX, clientY };
    const again = first && timeStamp - first.timeStamp <= SOON_MS && Math.hypot(clientX - first.clientX, clientY - first.clientY) <= NEAR_PX;
    slip = again && !(first.repeater && first.repeater === pressed.repeater);
    if (slip) event.stopPropagation();
  }

  function lift({ timeStamp }) {
    if (!slip) first = pressed?.acts ? { ...pressed, timeStamp } : null;
  }

  // A click that a key or a screen reader made has no count.
  function swallow(event) {
    if (!slip || !event.detail) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "click") slip = false;
  }

  addEventListener("pointerdown", press, true);
  addEventListener("pointerup", lift, true);
  addEventListener("mousedown", swallow, true);
  addEventListener("click", swallow, true);
}
