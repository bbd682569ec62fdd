// Keeps the keyboard's place when a patch moves, disables or removes the control that has the focus.
// Never a text field, which would raise a phone's keyboard.
const CONTROLS = "button:enabled, a[href], summary, [tabindex='0']";

const deedOf = (element) => element.dataset.action && element.dataset.action + element.dataset.args;
const usable = (element) => !element.disabled && element.checkVisibility?.() !== false;

/** Where the focus is, in terms that outlast its element. */
export function placeOfFocus() {
  const element = document.activeElement;
  const around = [];
  for (let part = element.parentElement; part?.closest("#app"); part = part.parentElement) around.push(part);
  const screen = element.closest("dialog, main");
  const index = screen ? [...screen.querySelectorAll(CONTROLS)].findIndex((each) => !comesBefore(each, element)) : 0;
  return { element, around, index, deed: deedOf(element) };
}

/** Focus the same control, or else one that does the same, or else the nearest, or else the screen itself. */
export function returnTo({ element, around, index, deed }, screen) {
  const unchanged = element.isConnected && !element.disabled && deedOf(element) === deed;
  if (unchanged && element === document.activeElement) return;
  const controls = [...screen.querySelectorAll(CONTROLS)];
  const near = around.find((part) => screen.contains(part) && part.querySelector(CONTROLS));
  const distance = (each) => Math.abs(controls.indexOf(each) - (index < 0 ? controls.length : index));
  const choices = [
    ...(unchanged ? [element] : controls.filter((each) => deed && deedOf(each) === deed)),
    element,
    ...controls.filter((each) => near?.contains(each)).sort((a, b) => distance(a) - distance(b)),
  ];
  (choices.find((each) => screen.contains(each) && usable(each)) ?? screen).focus({ preventScroll: true });
  if (document.activeElement.matches(`:is(${CONTROLS}):focus-visible`)) document.activeElement.scrollIntoView({ block: "nearest" });
}

function comesBefore(one, other) {
  return one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;
}
