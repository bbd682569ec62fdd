// Tells screen readers a result. A modal dialog silences the rest of the page, so it gets an announcer of its own.
// The pause lets them notice a new dialog's announcer, and gathers all that one tap has to say.
const PAUSE_MS = 100;
const waiting = new Set();

/** Text said `alone` takes the place of what is waiting, as for a cursor that has moved on. */
export default function announce({ text, alone = false }) {
  if (!waiting.size) setTimeout(speak, PAUSE_MS);
  if (alone) waiting.clear();
  waiting.add(text);
}

function speak() {
  const announcer = document.querySelector("dialog[open] #dialog-announcer") ?? document.getElementById("announcer");
  announcer.replaceChildren(...[...waiting].map((textContent) => Object.assign(document.createElement("p"), { textContent })));
  waiting.clear();
}
