// Keeps the field being typed in above the on-screen keyboard. Android shrinks the page to make room for it;
// iOS lays it over the page and shrinks only the visual viewport, so the styles are told how much is covered.
const TYPED_IN = "textarea, input:not([type=checkbox], [type=radio], [type=file], [type=range])";
const LEAST_KEYBOARD = 120;
const CRAMPED_REM = 20;

export function makeRoomForKeyboard() {
  const root = document.documentElement;
  let full = { width: 0, height: 0 };

  function measure() {
    const height = visualViewport.height * visualViewport.scale;
    full = { width: root.clientWidth, height: Math.max(root.clientHeight, root.clientWidth === full.width ? full.height : 0) };
    const up = full.height - height > LEAST_KEYBOARD && document.activeElement.matches(TYPED_IN);
    if (up) {
      root.dataset.keyboard = height < CRAMPED_REM * parseFloat(getComputedStyle(root).fontSize) ? "cramped" : "up";
      root.style.setProperty("--keyboard", `${Math.max(0, root.clientHeight - height)}px`);
      root.style.setProperty("--panned", `${visualViewport.offsetTop}px`);
    } else if (root.dataset.keyboard) {
      delete root.dataset.keyboard;
      root.style.removeProperty("--keyboard");
      root.style.removeProperty("--panned");
    }
    return up;
  }

  function reveal() {
    if (measure()) document.activeElement.scrollIntoView({ block: "nearest" });
  }

  // Nothing is measured as the focus leaves a field: the page would move under the finger that is tapping it.
  document.addEventListener("focusin", ({ target }) => target.matches(TYPED_IN) && reveal());
  visualViewport.addEventListener("resize", reveal);
  visualViewport.addEventListener("scroll", () => root.dataset.keyboard && measure());
}
