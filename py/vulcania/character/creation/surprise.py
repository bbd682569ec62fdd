"""Legal choices made at random, leaning toward what the character will roll most."""

from collections import Counter
from random import Random

from vulcania.catalogue.catalogue import Catalogue
from vulcania.character import choosing
from vulcania.character.build import Build
from vulcania.character.character import Character
from vulcania.character.creation import choices
from vulcania.character.creation.draft import Draft
from vulcania.character.growth import grow, growth_closed
from vulcania.core.replacing import replace
from vulcania.core.skills import ATTRIBUTES, SKILLS, SKILLS_OF, Skill

# The app's own inventions, by Origin: given names, then family names.
_NAMES = {
    "abrabazem": ("Zofka Milo Danka Orlo Vesna Bruk Ilka Teodo", "Karsk Dovic Malenk Sobran Vrabec Ostrow"),
    "balastoc": ("Samira Idris Nadira Tarek Zahra Omari Leyla Bashir", "Qadim Sahel Marruk Dahlan Nefuz Harab"),
    "itteghasp": ("Fiora Nevio Livia Ottone Mirta Celso Iride Tullio", "Bellandi Orsato Vanzetti Ferrucci Malvasi"),
    "ketniv": ("Meilo Jinzo Suyin Haruk Liwen Taiko Noemi Renshu", "Okanda Shirai Tenzo Wuhei Kaido Yamiro"),
    "mostucaal": ("Dolores Wyatt Inez Cormac Jolene Teo Maribel Clay", "Calloway Ortega McGrady Salazar Boone"),
    "nuugard": ("Aino Torvald Sigrun Eero Tuuli Halvar Runa Veikko", "Koskinen Varg Halonen Ulfsen Rautio Skaar"),
}
# Dodge, Evade, Initiative and Wounds hang on these.
_KEEP_ALIVE: tuple[Skill, ...] = ("reflexes", "luck", "discipline", "resistance")


def random_name(origin: str, chance: Random) -> str:
    lists = _NAMES.get(origin) or chance.choice([*_NAMES.values()])
    return " ".join(chance.choice(names.split()) for names in lists)


def random_draft(id: str, catalogue: Catalogue, chance: Random, origin: str = "", past: str = "") -> Draft:
    """A finished draft, with the Origin and the Past Experience if they are given."""
    land = catalogue.origins[origin] if origin else chance.choice([*catalogue.origins])
    past = past or chance.choice([each.id for each in catalogue.past_experiences if each.origin in ("", land.id)])
    personality = chance.choice([*catalogue.personalities]).id
    character = choosing.choose(
        Draft(id=id).character,
        catalogue,
        name=random_name(land.id, chance),
        origin=land.id,
        trait=chance.choice(land.traits) if land.traits else "",
        past_experience=past,
        personality=personality,
    )
    build = with_picks(Build(character, catalogue), chance)
    vice = chance.choice([each for each in catalogue.vices if not choices.vice_closed(build, each)] or [None])
    build = Build(replace(build.character, vice=vice.id if vice else ""), catalogue)
    worth = _worth(build)
    for _ in range(choices.POINTS):
        rising = [each for each in ATTRIBUTES if not choices.attribute_closed(build, each)]
        lowest = [each for each in rising if not build.born_with(each).value]
        weights = [sum(worth[skill] for skill in SKILLS_OF[each]) for each in lowest or rising]
        points = choosing.shifted(build.character.attribute_points, chance.choices(lowest or rising, weights)[0], 1)
        build = build.with_points(replace(build.character, attribute_points=points))
    for _ in range(choices.POINTS):
        skill = _favourite([each for each in SKILLS if not choices.skill_closed(build, each)], worth, chance)
        spent = choosing.shifted(build.character.skill_points, skill, 1)
        build = build.with_points(replace(build.character, skill_points=spent))
    return Draft(id=id, character=build.character)


def with_picks(build: Build, chance: Random) -> Build:
    """The build with every open choice made, favouring what is new to the character and what suits their school."""
    while choice := next(
        (each for each in build.choices if each.open and len(each.picked) < len({*each.grant.options})), None
    ):
        options = [id for id in choice.grant.options if id not in choice.picked]
        liked = [id for id in options if not build.has(choice.grant.of, id) and _suits(build, id)]
        build = Build(choosing.pick(build, choice.key, chance.choice(liked or options)), build.catalogue)
    return build


def spend_at_random(build: Build, chance: Random) -> Character:
    """The character with every Growth Point spent that the limits allow."""
    worth = _worth(build)
    while build.character.growth_points and (skills := [each for each in SKILLS if not growth_closed(build, each)]):
        build = Build(grow(build, _favourite(skills, worth, chance)), build.catalogue)
    return build.character


def _suits(build: Build, id: str) -> bool:
    """Whether a weapon suits the character's school.

    A large weapon goes with a school of large weapons, and only with one.
    """
    weapon = build.catalogue.weapons.get(id)
    heavy = any("large-melee" in art.when for art in build.entries.get("arts", ()))
    return weapon is None or weapon.ranged or (weapon.size == "large") == heavy


def _worth(build: Build) -> Counter[Skill]:
    worth = Counter({skill: 1 + 3 * build.bonuses[skill].value + 4 * (skill in _KEEP_ALIVE) for skill in SKILLS})
    ids = [*build.granted_equipment, *(each.item for each in build.character.equipment)]
    ids += [getattr(art, "weapon", "") for art in build.entries.get("arts", ())]
    for skill in {weapon.skill for id in ids if (weapon := build.catalogue.weapons.get(id))}:
        worth[skill] += 8
    return worth


def _favourite(skills: list[Skill], worth: Counter[Skill], chance: Random) -> Skill:
    return chance.choices(skills, [max(1, worth[skill]) ** 2 for skill in skills])[0]
