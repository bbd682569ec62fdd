"""Fields that save themselves, and hold text that was refused. Each stays in error until it is put right."""

from typing import NamedTuple

from vulcania.core.numbers import is_unfinished


class Mistake(NamedTuple):
    action: str
    text: str
    reason: str

    @property
    def early(self) -> bool:
        """Whether the next key may put it right, so that the reason waits until the field is left."""
        return is_unfinished(self.text)


class Mistyped:
    def __init__(self) -> None:
        self._fields: dict[tuple[str, str], Mistake] = {}

    def at(self, route: str, field: str, attributes: str) -> Mistake | None:
        """Find what is wrong with the field of this name that has these `tap` attributes."""
        found = self._fields.get((route, field))
        return found if found and f'"{found.action}"' in attributes else None

    def note(self, route: str, field: str, mistake: Mistake | None) -> None:
        self._fields.pop((route, field), None)
        if mistake:
            self._fields[route, field] = mistake

    def first_under(self, prefix: str) -> str | None:
        """Find a route with a field in error, among those that start like this."""
        return next((route for route, _ in self._fields if route.startswith(prefix)), None)

    def forget_under(self, prefix: str) -> None:
        self._fields = {key: each for key, each in self._fields.items() if not key[0].startswith(prefix)}

    def keep_shown(self, route: str, *screens: str) -> None:
        """Forget this route's fields that are no longer drawn."""
        for at, field in [*self._fields]:
            if at == route and not any(f'name="{field}"' in each for each in screens):
                del self._fields[at, field]
