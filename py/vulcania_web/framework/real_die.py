"""Entering the number on a real die."""

from vulcania_web.framework.actions import FieldRefusal, action
from vulcania_web.framework.app import App


@action
def enter(app: App, number: int, sides: int) -> None:
    if number == 0 and sides in (10, 100):  # these dice print their top face as 0 or 00
        number = sides
    if not 1 <= number <= sides:
        raise FieldRefusal("number", f"A d{sides} shows 1 to {sides}.")
    if app.waiting:
        app.waiting.rolled.append(number)
    app.close()
    app.resume()
