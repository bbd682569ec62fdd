// Keeps a toast off the page's dock, and off the control that was just used.
const overlap = (a, b) => a.top < b.bottom && b.top < a.bottom && a.left < b.right && b.left < a.right;

let touched = null;
addEventListener("pointerdown", ({ clientX, clientY }) => (touched = new DOMRect(clientX, clientY - 20, 1, 40)), true);
addEventListener("keydown", () => (touched = null), true);

export function placeToast(toast, page) {
  if (!toast) return;
  const dock = page.querySelector(".dock")?.getBoundingClientRect();
  if (dock && overlap(dock, toast.getBoundingClientRect())) toast.style.setProperty("--above", `${innerHeight - dock.top}px`);
  const used = touched ?? page.querySelector(":focus")?.getBoundingClientRect();
  if (used && overlap(used, toast.getBoundingClientRect())) toast.classList.add("high");
}
