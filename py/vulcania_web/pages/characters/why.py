"""What makes up a number on the sheet."""

from markupsafe import Markup

from vulcania.activities.sheet.tiles import shown_test
from vulcania.character.sheet import ROLLED_WITH, Sheet
from vulcania.core.names import title
from vulcania.core.skills import ATTRIBUTES, SKILLS
from vulcania.dice.total import Total
from vulcania_web.components.playing import scene_for
from vulcania_web.framework.actions import dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


@dialog
def explain(app: App, id: str, subject: str) -> Markup:
    sheet = app.sheet(id)
    rolled = subject not in (*ATTRIBUTES, "wounds", "movement", "damage-reduction")
    scene = scene_for(app, id) if rolled else None
    test = shown_test(scene, scene[id], subject) if scene else None
    total = _total(sheet, subject) or (test and test.bonus)
    name = test.name if test else title(subject)
    return render("pages/characters/why.html", id=id, subject=subject, name=name, total=total, test=test)


def _total(sheet: Sheet, subject: str) -> Total | None:
    if subject in ATTRIBUTES:
        return sheet.build.attributes[subject]
    if subject in SKILLS:
        return sheet.skills[subject]
    if subject == "dodge":
        return Total(terms=sheet.indicator("dodge").terms + sheet.defense.terms)
    if subject in (*ROLLED_WITH, "wounds", "movement"):
        return sheet.indicator(subject)
    return sheet.damage_reduction if subject == "damage-reduction" else None
