// Puts a screen into the built page and says what is wrong with it. Each finding is [what, where].
(() => {
  const CONTROLS = "button, a[href], input, select, textarea, summary";
  const inspected = new Set();
  const root = document.documentElement;
  const screen = () => document.querySelector("dialog") ?? document.querySelector("main");
  const controls = () => [...screen().querySelectorAll(CONTROLS)].filter((each) => each.checkVisibility());
  const where = (each) => `${each.parentElement.className} > ${each.localName}.${each.getAttribute("class") ?? ""}: ${(each.ariaLabel ?? each.textContent).trim().slice(0, 30)}`;
  const targetOf = (control) => control.closest("label") ?? control;

  function show({ page, overlay }) {
    const [main, over] = document.getElementById("app").children;
    main.innerHTML = page;
    over.innerHTML = overlay;
    const dialog = over.querySelector("dialog");
    dialog?.querySelector("h1, h2")?.setAttribute("id", "dialog-title");
    dialog?.showModal();
    for (const details of screen().querySelectorAll("details")) details.open = true;
    scrollTo(0, 0);
  }

  /** The parts that have been inspected before, in the same surroundings and the same but for their words. */
  function repeats(parent, around = parent.localName) {
    return [...parent.children].flatMap((part) => {
      const key = around + part.outerHTML.replace(/ (data-args|href|id)="[^"]*"/g, "").replace(/>[^<]*[^<\s][^<]*</g, ">…<");
      if (inspected.has(key) && !part.matches("h1, h2, h3, h4, :has(h1, h2, h3, h4)")) return [part];
      inspected.add(key);
      return repeats(part, `${around} ${part.localName}.${part.getAttribute("class")}${part.ariaPressed}${part.ariaCurrent}`);
    });
  }

  /** Every rule that axe has, its optional ones too. A second theme can differ only in the rules about colour. */
  async function violations() {
    const found = [];
    const context = { include: [document.querySelector("dialog") ?? document], exclude: repeats(screen()) };
    // What a sticky part lies over depends on how far the page is scrolled; `covered` tests that.
    for (const part of document.querySelectorAll(".dock, .search-box")) part.style.position = "static";
    // Axe cannot judge contrast over a picture, however faint.
    for (const texture of ["--grain", "--rivets"]) root.style.setProperty(texture, "none");
    for (const [theme, tags] of [["light"], ["dark", ["cat.color"]]]) {
      root.dataset.theme = theme;
      const values = axe.getRules(tags).map((rule) => rule.ruleId);
      const result = await axe.run(context, { runOnly: { type: "rule", values }, resultTypes: ["violations"], selectors: false, elementRef: true });
      for (const { id, nodes } of result.violations) {
        for (const node of nodes) found.push([`${id} (${theme})`, `${where(node.element)} ${node.any[0]?.message ?? ""}`]);
      }
    }
    return found;
  }

  /** A link within a line of text is as tall as the line (WCAG 2.5.5's exception). */
  function smallTargets() {
    return controls()
      .filter((each) => getComputedStyle(each).display !== "inline")
      .filter((each) => Math.min(targetOf(each).offsetWidth, targetOf(each).offsetHeight) < 44)
      .map((each) => [`target ${targetOf(each).offsetWidth}x${targetOf(each).offsetHeight}`, where(each)]);
  }

  function overflows() {
    const box = document.querySelector("dialog") ?? root;
    const found = [];
    if (box.scrollWidth > box.clientWidth) {
      const sticksOut = (each) => each.getBoundingClientRect().right > box.getBoundingClientRect().right + 0.5 && !each.closest(".scroll-x, .tabs");
      found.push(["sideways scroll", where([...screen().querySelectorAll("*")].find(sticksOut) ?? screen())]);
    }
    for (const each of controls().filter((control) => control.matches("button, .button, .entry"))) {
      if (each.scrollWidth > each.clientWidth + 2 || each.scrollHeight > each.clientHeight + 4) found.push(["label spills", where(each)]);
    }
    return found;
  }

  /** Scrolled to as the keyboard would, each control can be hit near both of its ends. */
  function covered() {
    document.querySelector("[data-toast]")?.remove();
    return controls()
      .map(targetOf)
      .filter((each) => {
        each.scrollIntoView({ block: "nearest", inline: "nearest" });
        const [{ left, right, top, bottom }] = each.getClientRects();
        const y = (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2;
        return [left + 4, right - 4].some((x) => !each.contains(document.elementFromPoint(x, y)));
      })
      .map((each) => ["covered or cut off", where(each)]);
  }

  /** Controls under a notch, or held under the home indicator. */
  function outside({ left, right, bottom }) {
    return [...document.querySelectorAll(".nav > *"), ...controls()]
      .filter((each) => {
        each.scrollIntoView({ block: "nearest", inline: "nearest" });
        const box = targetOf(each).getBoundingClientRect();
        const low = each.closest(".dock, .nav") && box.bottom > innerHeight - bottom + 1;
        return box.width && (low || box.left < left - 1 || box.right > innerWidth - right + 1);
      })
      .map((each) => ["outside the safe area", where(each)]);
  }

  window.inspect = { show, outside, violations, smallTargets, overflows, covered };
})();
