"""Fingers on the map."""

NO_DOUBLE_TAP = """() =>
    !window.lastTap || lastTap.target.closest(".map-frame") || performance.now() - lastTap.timeStamp > 360"""


def point(page, square):
    """Where the middle of a square is on screen."""
    floor, drawn = page.locator("#map .floor").bounding_box(), page.locator("#map")
    side = floor["width"] / int(drawn.get_attribute("data-width"))
    return {"x": floor["x"] + (square[0] + 0.5) * side, "y": floor["y"] + (square[1] + 0.5) * side}


def tap_square(page, square):
    page.locator("#map .map-frame").scroll_into_view_if_needed()
    page.wait_for_function(NO_DOUBLE_TAP)
    page.touchscreen.tap(**point(page, square))


def swipe(page, *fingers):
    """Each finger goes from one square to another, all at once."""
    page.locator("#map .map-frame").scroll_into_view_if_needed()
    strokes = [(point(page, start), point(page, end)) for start, end in fingers]
    touch = page.context.new_cdp_session(page)
    for step in range(5):
        points = [
            {"id": finger, **{axis: start[axis] + (end[axis] - start[axis]) * step / 4 for axis in "xy"}}
            for finger, (start, end) in enumerate(strokes)
        ]
        touch.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points})
        page.evaluate("new Promise(requestAnimationFrame)")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    touch.detach()


def token(page, name):
    return page.locator("#map .token", has_text=name)


def floor_width(page):
    page.evaluate("new Promise(requestAnimationFrame)")
    return page.locator("#map .floor").bounding_box()["width"]
