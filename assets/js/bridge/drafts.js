// Keeps the text of a form that has not been sent, so that a reload, Back or a closed dialog loses none of it.
const TEXTS = "form[data-action] :is(textarea, input[type=text]):not([data-action], [readonly])";
const LONGEST = 100_000;

// A draft belongs to the text that it was typed over: once that has changed, it is out of date.
const keyOf = ({ form, name, defaultValue }) => JSON.stringify(["vulcania-draft", form.dataset.action, form.dataset.args, name, defaultValue]);

/** A browser that blocks storage keeps no drafts. */
function inSession(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

export function keepDraft(field) {
  if (field.matches(TEXTS) && field.value.length <= LONGEST) inSession((all) => all.setItem(keyOf(field), field.value));
}

export function dropDraft(field) {
  if (field.matches(TEXTS)) inSession((all) => all.removeItem(keyOf(field)));
}

/** Fields that get their text back join those in `edited`. */
export function restoreDrafts(edited) {
  if (!inSession((all) => all.length)) return;
  for (const field of document.querySelectorAll(TEXTS)) {
    const text = edited.has(field) ? null : inSession((all) => all.getItem(keyOf(field)));
    if (text === null) continue;
    field.value = text;
    edited.add(field);
  }
}
