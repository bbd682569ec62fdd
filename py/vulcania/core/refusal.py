"""How the rules say no."""


class Refusal(Exception):
    """An action or a file was turned down and nothing changed. The message is one sentence for the player.

    `page` is the rule's page. `waivable` marks a rule of the game that the Narrator may override.
    """

    def __init__(self, reason: str, page: int | None = None, *, waivable: bool = False) -> None:
        super().__init__(f"{reason.rstrip('.')} (p. {page})." if page else reason)
        self.page = page
        self.waivable = waivable
