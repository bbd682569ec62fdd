"""Tapping as a person means to. The app ignores a second tap that comes too soon on the same spot."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from playwright.sync_api import ElementHandle, Locator, Page, Position

# Gives a place on the control that is clear of the last tap. Where there is none, it waits until that tap is old.
_AIM = """async (control) => {
    const [SOON_MS, NEAR_PX] = [360, 40];
    if (!("lastTap" in window)) {
        window.lastTap = null;
        addEventListener("pointerup", (event) => (window.lastTap = event), true);
    }
    const last = window.lastTap;
    const left = () => (last ? last.timeStamp + SOON_MS - performance.now() : 0);
    if (left() <= 0) return null;
    const acting = (element) => element?.closest("a, button, summary, label, input, [data-action]");
    control.scrollIntoViewIfNeeded?.();
    const box = control.getBoundingClientRect();
    const whole = box.top >= 0 && box.bottom <= innerHeight && box.left >= 0 && box.right <= innerWidth;
    for (const share of whole ? [0.5, 0.15, 0.85] : []) {
        const [x, y] = [box.left + box.width * share, box.top + box.height / 2];
        const hit = document.elementFromPoint(x, y);
        if (!control.contains(hit) || acting(hit) !== acting(control)) break;
        if (Math.hypot(x - last.clientX, y - last.clientY) <= NEAR_PX) continue;
        return share === 0.5 ? null : { x: x - box.left, y: y - box.top };
    }
    await new Promise((done) => setTimeout(done, left()));
    return null;
}"""


def aim(control: Locator | ElementHandle) -> Position | None:
    """Get ready for a meant tap, and give the `position` to make it at."""
    position: Position | None = control.evaluate(_AIM)
    return position


def wait_until_drawn(page: Page) -> None:
    """Wait for what the app draws a frame after a tap's answer."""
    page.wait_for_function("() => !document.documentElement?.hasAttribute('data-unfinished')", polling=5)


@contextmanager
def meant_taps() -> Iterator[None]:
    """Aim every tap that a locator makes, and wait until it is drawn. For a slip, use `page.touchscreen`."""

    def aimed(touch: Callable[..., None]) -> Callable[..., None]:
        def tap(control: Locator, **options: Any) -> None:
            touch(control, **{"position": aim(control)} | options)
            wait_until_drawn(control.page)

        return tap

    touches: dict[str, Any] = {name: aimed(getattr(Locator, name)) for name in ("tap", "click", "check", "uncheck")}
    with patch.multiple(Locator, **touches):
        yield
