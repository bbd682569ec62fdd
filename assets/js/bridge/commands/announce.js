// Tells screen readers a result. A modal dialog silences the rest of the page, so it gets an announcer of its own.
export default function announce({ text }) {
  const announcer = document.querySelector("dialog[open] [aria-live]") ?? document.getElementById("announcer");
  announcer.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
}
