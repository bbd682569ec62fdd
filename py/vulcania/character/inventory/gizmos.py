"""Steam pressure: a gizmo works once, then needs time (p. 160)."""

from vulcania.catalogue.equipment import Item
from vulcania.character.character import Character
from vulcania.character.inventory.stacks import change
from vulcania.character.sheet import Owned, Sheet
from vulcania.core.refusal import Refusal


def duration(seconds: int) -> str:
    """A time in words, such as "30 s", "5 min" or "1 h 30 min"."""
    days, hours, minutes = seconds // 86_400, seconds // 3_600 % 24, seconds // 60 % 60
    parts = ((days, "d"), (hours, "h"), (minutes, "min"), (seconds % 60, "s"))
    return " ".join(f"{count} {unit}" for count, unit in parts if count) or "0 s"


def discharge(sheet: Sheet, possession_id: str) -> Character:
    """Empty a gizmo of pressure after its use. Something that needs no pressure is left as it is."""
    possession = sheet.character.possession(possession_id)
    item = sheet.catalogue.equipment[possession.item]
    if not isinstance(item, Item) or not item.recharge_seconds:
        return sheet.character
    if possession.recharging:
        reason = f"The {item.name} needs {duration(possession.recharging)} more to build pressure."
        raise Refusal(reason, item.page)
    return change(sheet.character, possession_id, recharging=item.recharge_seconds)


def out_of_pressure(sheet: Sheet) -> list[Owned[Item]]:
    return [Owned(each, item) for each, item in sheet.owned if each.recharging and isinstance(item, Item)]


def spent_gizmos(sheet: Sheet) -> list[Owned[Item]]:
    """Those that steam can bring back, which a swarm under repair is not. Any that can be kicked come first."""
    spent = (each for each in out_of_pressure(sheet) if each.entry.recharge_seconds)
    return sorted(spent, key=lambda each: each.possession.kicked)


def recharge(sheet: Sheet, item: str = "", *, kick: bool = False) -> Character:
    """Bring a gizmo back to pressure at once; without an `item`, the first that is out.

    A `kick` works once in a cycle (p. 87).
    """
    character = sheet.character
    spent = next((each for each, gizmo in spent_gizmos(sheet) if item in ("", gizmo.id)), None)
    if spent is None:
        raise Refusal(f"{character.name} has no such gizmo out of pressure.", 160)
    if kick and spent.kicked:
        raise Refusal("That gizmo must go through a full cycle before it can be forced again.", 87)
    return change(character, spent.id, recharging=0, kicked=kick or spent.kicked)
