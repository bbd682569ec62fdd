"""Copying the book's damage bars into a pack."""

from device import Device
from sharing_steps import exported, offer_file
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.equipment import Bar
from vulcania.catalogue.pack import Entries, Pack
from vulcania_web.pages.homebrew.bars import printed

AXE = (1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 3, 4)
IDS = list(printed(False))


def entering(*dice, device=None):
    device = device or Device(route="#/settings/bars")
    for die in dice:
        device.tap(f"Die {die},")
    return device


def bars_of(device):
    return {bar.id: bar.damage for bar in device.reloaded().app.catalogue.bars}


def in_hand(device):
    return device.soup.select_one(".bar-heading h2").text


def test_the_bars_follow_the_book_from_the_weapons_to_the_adversaries():
    pages = [bar.page for bar in printed(False).values()]
    assert pages == sorted(pages)
    assert pages[0] == 131
    assert IDS.index("pistol") < IDS.index("zeus") < IDS.index("officer-heroic/saber")
    assert "aculeus" not in IDS
    assert not any(BOOK.adversaries[id.split("/")[0]].spoiler for id in IDS if "/" in id)


def test_red_or_the_lack_of_it_finishes_a_bar_and_a_reload_goes_on_from_there():
    device = entering(8, 10, 12, 7, 11).tap("No red")
    assert bars_of(device) == {IDS[0]: AXE, IDS[1]: (1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3)}
    assert "Weapons 2 of" in device.text
    assert in_hand(device.reloaded()) == printed(False)[IDS[2]].name


def test_one_tap_repeats_an_earlier_bar_and_a_skipped_one_stays_a_house_bar():
    device = entering(8, 10, 12).tap("Skip").tap("Same as")
    assert bars_of(device) == {IDS[0]: AXE, IDS[2]: AXE}
    assert in_hand(device) == printed(False)[IDS[3]].name


def test_a_slip_is_redone():
    device = entering(8, 10, 12, device=entering(2, 3, 4).tap("Redo"))
    assert bars_of(device) == {IDS[0]: AXE}


def test_an_adversarys_bar_runs_down_from_the_die_tapped():
    device = entering(3, 1, device=entering().tap("All bars").tap("Officer (Heroic): Saber")).tap("No red")
    assert bars_of(device) == {"officer-heroic/saber": (3, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1)}


def test_a_shared_pack_of_every_bar_leaves_nothing_to_enter():
    pack = Pack(id="p", name="P", entries=Entries(bars=tuple(Bar(id=id, name=id, damage=AXE) for id in IDS)))
    assert "Every bar is entered" in Device(pack, route="#/settings/bars").text


def test_a_card_marks_a_house_bar_and_a_copy_keeps_an_entered_one():
    device = entering().visit(f"#/compendium/weapons/{IDS[0]}")
    assert "House bar" in device.text
    entering(8, 10, 12, device=device.visit("#/settings/bars")).visit(f"#/compendium/weapons/{IDS[0]}")
    assert "House bar" not in device.tap("Copy or correct").tap("Make a copy").text
    assert list(bars_of(device).values()) == [AXE, AXE]


def test_the_adventures_villains_are_named_only_to_whoever_asks():
    narrator = entering().fill("shown", True)
    names = []
    for _ in range(4):  # two attacks each (p. 409)
        names.append(in_hand(narrator))
        entering(6, 4, 2, device=narrator)
    assert names == ["Dokton: Mechanical Tentacle", "Dokton: Pistol", "Captain Edgard: Kirvi", "Captain Edgard: Pistol"]
    assert bars_of(narrator)["captain-edgard/kirvi"] == (4, 4, 3, 3, 2, 2, 1, 1, 1, 1, 1, 1)

    player = offer_file(entering(8, 10, 12), exported(narrator, narrator.app.store.all(Pack)[0], "pack"))
    seen = [player.text, narrator.fill("shown", False).text, narrator.reloaded().tap("All bars").text]
    seen.append(narrator.tap("All bars").tap("Officer (Heroic): Saber").text)
    assert not any(name in text for text in seen for name in ("Dokton", "Edgard"))


def test_the_editor_saves_no_bar_until_a_colour_is_tapped():
    device = Device().send("components.bars.bars.edit", id="machete")
    assert device.find("Save").has_attr("disabled")
    assert device.tap("All white").app.catalogue.bars["machete"].damage == (1,) * 12
