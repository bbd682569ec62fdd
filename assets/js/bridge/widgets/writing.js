// Types at the caret of a text area, which Python cannot see: a suggestion, a label, or a paste with its headings.

/** The one way to type that keeps the browser's own Undo. It fires `input` as a key would. */
const type = (text) => document.execCommand("insertText", false, text);

function insert(area, { insert: words, replaces, paragraph }) {
  area.focus();
  const before = area.value.slice(0, area.selectionStart);
  if (replaces && before.endsWith(replaces)) area.selectionStart -= replaces.length;
  const gap = paragraph === undefined || !before ? 0 : 2 - /\n{0,2}$/.exec(before.slice(-2))[0].length;
  type("\n".repeat(gap) + words);
}

/** A word processor's plain text loses its headings, so they are marked from the formatted copy beside it. */
function pasteWithHeadings(event) {
  const formatted = new DOMParser().parseFromString(event.clipboardData.getData("text/html"), "text/html");
  const headings = [...formatted.querySelectorAll("h1, h2, h3, h4, h5, h6")].filter((each) => each.textContent.trim());
  if (!headings.length || !event.target.matches("textarea")) return;
  const tidy = (text) => text.replace(/\s+/g, " ").trim();
  const marked = (line) => {
    const at = headings.findIndex((each) => tidy(each.textContent) === tidy(line));
    return at < 0 ? line : `${"#".repeat(headings.splice(at, 1)[0].tagName[1])} ${tidy(line)}`;
  };
  event.preventDefault();
  type(event.clipboardData.getData("text/plain").split(/\r?\n/).map(marked).join("\n"));
}

export default function writing(element) {
  // The focus stays in the text, so a phone's keyboard stays up.
  element.addEventListener("mousedown", (event) => event.target.closest("[data-insert]") && event.preventDefault());
  element.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-insert]");
    if (button) insert(element.querySelector("textarea"), button.dataset);
  });
  element.addEventListener("paste", pasteWithHeadings);
}
