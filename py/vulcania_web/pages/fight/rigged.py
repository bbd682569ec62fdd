"""Setting off or defusing a timed Bomb or a mine."""

from vulcania.activities.fights.rigged import SetOff
from vulcania_web.components.fight.playing import play
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App


@action
def set_off(app: App, id: str, number: int, defused: bool = False) -> None:
    play(app, id, SetOff(number=number, defused=defused))
