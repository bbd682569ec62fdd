// Tells screen readers a result. A modal dialog silences the rest of the page, so it gets an announcer of its own.
// The pause lets them notice a new dialog's announcer, and gathers all that one tap has to say.
const PAUSE_MS = 100;
const waiting = new Set();

export default function announce({ text }) {
  if (!waiting.size) setTimeout(speak, PAUSE_MS);
  waiting.add(text);
}

function speak() {
  const announcer = document.querySelector("dialog[open] #dialog-announcer") ?? document.getElementById("announcer");
  announcer.replaceChildren(...[...waiting].map((textContent) => Object.assign(document.createElement("p"), { textContent })));
  waiting.clear();
}
