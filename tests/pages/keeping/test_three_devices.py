"""Three devices change one character and pass files about. A plain list of deeds says what each should show."""

import random
from dataclasses import replace

import pytest

from device import Device
from merging_steps import AZIZ, aziz_on, buy, change, gift, pay, restore, restore_point, ropes
from sharing_steps import exported, offer_file
from vulcania.activities.campaign.party import Party
from vulcania.catalogue.catalogue import BOOK
from vulcania.character import growth
from vulcania.character.character import Possession
from vulcania.character.inventory import stacks, trade
from vulcania.character.merging.joining import merged
from vulcania.character.merging.stamping import stamped
from vulcania.character.sheet import Sheet
from vulcania.core.stored import write
from vulcania_web.storage.files import write_file
from vulcania_web.storage.links import link_to
from vulcania_web.storage.long_texts import text_for

START = replace(AZIZ, equipment=(Possession(id="rope", item="rope", quantity=60),))
CREW = Party(id="crew", name="Crew", members=(AZIZ.id,))
QUOTA = 5_000_000


class Owner:
    """A device, and the deeds that it should know of: each a number, dollars and ropes."""

    def __init__(self):
        self.device, self.deeds, self.points = Device(START, CREW), frozenset(), []

    def did(self, dollars, coils, luck):
        self.deeds |= {(luck.random(), dollars, coils)}

    def act(self, luck):
        device, number = self.device, luck.randint(1, 3)
        kind = luck.choice(
            ["buy", "fare"] if aziz_on(device).money >= 15 and luck.random() < 0.7 else ["pay", "gift", "use"]
        )
        do, dollars, coils = {
            "buy": (lambda: buy(device, number), -5 * number, number),
            "fare": (lambda: pay(device, -5 * number), -5 * number, 0),
            "pay": (lambda: pay(device, 10 * number), 10 * number, 0),
            "gift": (lambda: gift(device), 0, 1),
            "use": (lambda: change(device, lambda aziz: stacks.consume(aziz, "rope"), notes=f"Used {number}"), 0, -1),
        }[kind]
        do()
        self.did(dollars, coils, luck)
        return dollars, coils

    def export(self, luck):
        record, kind, how = luck.choice(
            [(AZIZ, "character", "file"), (AZIZ, "character", "link"), (CREW, "party", "file"), (None, "", "file")]
        )
        return exported(self.device, record, kind, how), self.deeds

    def merge(self, file, deeds):
        offer_file(self.device, file)
        assert "share no history" not in self.device.text
        if "The same reward?" in self.device.text:
            self.device.tap("Separate")
        labels = {each.get_text() for each in self.device.screen.select(".dock button")}
        self.device.tap(next(label for label in ("Accept", "Merge", "Keep mine", "Done") if label in labels))
        self.deeds |= deeds

    def check(self):
        dollars, coils = (sum(deed[place] for deed in self.deeds) for place in (1, 2))
        assert (aziz_on(self.device).money, ropes(self.device)) == (max(0, 20 + dollars), 60 + coils)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(4))
def test_they_end_equal_with_every_dollar_and_rope_counted_once(seed):
    luck, owners = random.Random(seed), [Owner() for _ in range(3)]
    files = [owners[0].export(luck)]
    for _ in range(60):
        owner = luck.choice(owners)
        [step] = luck.choices(["act", "undo", "export", "merge", "point", "restore", "move"], [7, 2, 3, 5, 2, 2, 1])
        if step == "act":
            owner.act(luck)
        elif step == "undo":
            dollars, coils = owner.act(luck)
            files.append(owner.export(luck))
            owner.device.send("framework.shell.undo")
            owner.did(-dollars, -coils, luck)
        elif step == "export":
            files.append(owner.export(luck))
        elif step == "merge":
            owner.merge(*luck.choice(files))
        elif step == "point":
            owner.points.append((restore_point(owner.device), owner.deeds))
        elif step == "restore" and owner.points:
            point, deeds = luck.choice(owner.points)
            if restore(owner.device, point).toast:  # unless it was found to be the same
                owner.deeds = deeds
        elif step == "move":
            owner.device = offer_file(Device(), exported(owner.device)).tap("Import")
        owner.check()
    files += [owner.export(luck) for owner in owners]
    for owner in owners:
        for file in luck.sample(files, len(files) // 3) + files[-3:]:
            owner.merge(*file)
        owner.check()
    for sender in (*owners, *owners):  # what was answered on the way is a change too
        for owner in owners:
            owner.merge(*sender.export(luck))
    first, second, third = (write(aziz_on(owner.device)) for owner in owners)
    assert first == second == third


def after_nights(number):
    """Each night the Narrator gives points, money and Wounds, and the player buys, uses up and heals."""
    aziz = AZIZ
    for night in range(number):
        given = replace(trade.transact(growth.award(aziz, 1), 40, "Reward"), wounds_lost=2, gears_spent=night % 3)
        bought = stamped(aziz, trade.buy(Sheet(aziz, BOOK), "rope"), "phone")
        aziz = merged(stamped(aziz, given, "table"), bought)
        aziz = stamped(aziz, replace(aziz, equipment=(), growth_points=0, wounds_lost=0), "phone")
    return aziz


@pytest.mark.sweep
def test_500_nights_of_six_characters_fit_in_a_quarter_of_the_quota():
    aziz = after_nights(500)
    assert len(aziz.history) == 1_500
    assert 6 * len(text_for(aziz)) < QUOTA / 4
    assert len(str(write(replace(aziz.lineage, lines="")))) < 700


def test_a_link_after_ten_nights_is_short_enough_for_a_chat():
    assert len(link_to(write_file(after_nights(10), indent=None), "https://example.org/vulcania/")) < 2_000
