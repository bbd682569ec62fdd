"""Every entry has an icon that the site holds, and everyone has a face."""

import re
from dataclasses import replace

from device import ICONS
from vulcania.activities.campaign.people import Person
from vulcania.catalogue.adversaries import Adversary
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.equipment import Item, Weapon
from vulcania.catalogue.pack import KINDS
from vulcania_tools.project import ROOT
from vulcania_web.framework import engravings
from vulcania_web.framework.engravings import ISLENATIONS, icon_name
from vulcania_web.framework.faces import face, parts

ENTRIES = [entry for kind in KINDS for entry in BOOK.shelf(kind)]


def test_every_entry_has_an_icon_and_so_has_homebrew_like_it():
    homebrew = [replace(entry, id="our-own") for entry in ENTRIES]
    assert {icon_name(entry) for entry in ENTRIES + homebrew} <= ICONS


def test_homebrew_has_the_icon_of_its_kind():
    assert icon_name(Weapon(id="x", name="X", family="firearm", skill="senses")) == "game-revolver"
    assert icon_name(Item(id="x", name="X", category="bomb")) == "game-unlit-bomb"
    assert icon_name(Adversary(id="x", name="X", type="creature")) == "game-paw-print"


def test_the_core_conditions_and_the_islenations_are_told_apart():
    assert len({icon_name(condition) for condition in BOOK.conditions if condition.core}) == 17
    assert [icon_name(origin) for origin in BOOK.origins] == list(ISLENATIONS)


def test_the_tables_name_only_what_the_book_has():
    assert set(engravings.EQUIPMENT) <= {entry.id for entry in BOOK.equipment}
    assert set(engravings.CONDITIONS) <= {entry.id for entry in BOOK.conditions}
    assert set(engravings.ADVERSARIES) <= {entry.id.removesuffix(f"-{entry.rank}") for entry in BOOK.adversaries}


def test_the_site_carries_no_engraving_that_nothing_uses():
    sources = (path for folder in ("py", "data") for path in (ROOT / folder).rglob("*"))
    text = " ".join(path.read_text("utf-8") for path in sources if path.suffix in (".py", ".html", ".json"))
    used = {icon_name(entry) for entry in ENTRIES} | set(re.findall(r"game-[\w-]+", text))
    used |= {icon_name(replace(entry, id="our-own")) for entry in ENTRIES}
    assert {name for name in ICONS if name.startswith("game-")} <= used


def test_faces_vary_and_are_made_of_parts_that_exist():
    origins = (*ISLENATIONS, "our-own")
    faces = {parts(f"N{n}", origin, gender) for n in range(200) for origin in origins for gender in ("", "Male")}
    assert len(faces) > 100
    assert {part for each in faces for part in each} == {name for name in ICONS if name.startswith("face-")}


def test_nobody_is_given_whiskers_unasked():
    assert not {part for n in range(200) for part in parts(f"N{n}", "ketniv")} & {"face-beard", "face-moustache"}


def test_a_face_holds_none_of_a_users_text():
    assert "<b>" not in face(Person(name="<b>", origin='"><b>', portrait='"><b>'))
