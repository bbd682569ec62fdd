// Scrolls a long list to its current item whenever that changes.
export default function follow(list) {
  let shown;
  function patched() {
    const current = list.querySelector("[aria-current]");
    if (!current || current.id === shown) return;
    shown = current.id;
    requestAnimationFrame(() => {
      list.scrollTop = current.offsetTop - (list.clientHeight - current.offsetHeight) / 2;
      list.scrollLeft = current.offsetLeft - (list.clientWidth - current.offsetWidth) / 2;
    });
  }
  patched();
  return patched;
}
