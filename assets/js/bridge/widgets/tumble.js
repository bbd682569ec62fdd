// Tumbles a die each time its `data-throw` changes.
const still = matchMedia("(prefers-reduced-motion: reduce)");

export default function tumble(element) {
  let shown;
  function patched() {
    if (element.dataset.throw === shown) return;
    shown = element.dataset.throw;
    if (!still.matches) element.animate({ rotate: ["-216deg", "0deg"], scale: [0.6, 1] }, { duration: 260, easing: "ease-out" });
  }
  patched();
  return patched;
}
