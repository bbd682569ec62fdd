"""Building from a concept, and what the builder tells a newcomer."""

from device import Device
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.character import Character
from vulcania.character.creation.draft import Draft
from vulcania_web.components.building.guidance import ROLES

BUILD = "#/characters/new/build"


def begun(concept="Gunslinger", origin="Mostucaal"):
    return Device().tap("Build").tap(concept).tap(origin)


def draft(phone):
    return phone.reloaded().app.store.get(Draft, "new")


def test_accepting_each_suggestion_skips_the_empty_step():
    phone, seen = begun(), []
    while not phone.route.endswith("review"):
        seen.append(phone.soup.h1.text)
        phone.tap("Accept")
    assert seen == ["Trait", "Attributes", "Past Experience", "Skills", "Equipment"]
    phone.tap("Suggest").tap("Start playing")
    (character,) = phone.app.store.all(Character)
    assert (character.past_experience, character.trait) == ("desperado", "quick-draw")


def test_the_rest_can_be_accepted_at_once_and_a_name_is_still_needed():
    phone = begun("Doctor", "Nuugard").tap("Accept the rest")
    assert "name" in phone.tap("Start playing").toast
    assert phone.fill("name", "Runa").tap("Start playing").soup.h1.text == "Runa"


def test_a_change_is_kept_while_the_other_suggestions_follow_it():
    phone = begun().visit(f"{BUILD}/attributes").tap("Less Mind").tap("Less Mind").tap("More Stamina")
    phone.tap("More Stamina").visit(f"{BUILD}/origin").tap("Nuugard").tap("Accept")
    character = draft(phone).character
    assert (character.attribute_points["mind"], character.past_experience) == (1, "smuggler")
    assert "senses" not in character.skill_points  # Nuugard and the Smuggler give the 2 that Mind 1 allows (p. 42)
    assert draft(phone.tap("Suggest again")).character.attribute_points["mind"] == 3


def test_a_suggested_pick_can_be_given_up_and_changed():
    phone = begun("Scout", "Ketniv").visit(f"{BUILD}/choices").tap("Biome (Nature: Forest)")
    assert "Pick 1 more for Scout" in phone.text
    assert "biome-nature-sea" in draft(phone.tap("Biome (Nature: Sea)")).character.choices["scout/biomes"]


def test_starting_from_scratch_drops_the_suggestions():
    assert draft(begun().visit(f"{BUILD}/concept").tap("From scratch")) == Draft(id="new")


def test_past_experiences_are_filtered_by_role_and_say_what_their_arts_do():
    phone = Device(route=f"{BUILD}/past").tap("Science")
    assert "Surgeon. Treats wounds in the field" in phone.text
    assert "Mercenary" not in phone.text
    assert {id for ids in ROLES.values() for id in ids} == {each.id for each in BOOK.past_experiences}


def test_a_skill_says_what_it_is_for_and_why_it_is_closed():
    phone = begun().visit(f"{BUILD}/skills")
    senses = phone.find("More Senses")
    assert "closed" in senses["class"]
    row = " ".join(senses.find_parent("li").text.split())
    assert "Guns and bows. Noticing things. Your Pistol, Revolver Mind 3 allows +4" in row
    assert "Evade" in phone.find("More Luck").find_parent("li").text
