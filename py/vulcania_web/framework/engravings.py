"""Which engraving stands for an entry: its own, or else that of its kind, which is all that homebrew has.

Each is a drawing from game-icons.net, listed in assets/icons/game-icons.txt. An Islenation has an emblem of ours.
"""

from functools import cache

from markupsafe import Markup

from vulcania.catalogue.adversaries import Ability, Adversary, Encounter
from vulcania.catalogue.background import Art, Knowledge, Mutation, Mutilation, Origin, PastExperience, Vice
from vulcania.catalogue.conditions import Condition
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.equipment import Armor, Item, Weapon

ISLENATIONS = ("abrabazem", "balastoc", "itteghasp", "ketniv", "mostucaal", "nuugard")


def _table(**engravings: str) -> dict[str, str]:
    """From each engraving and the ids that it stands for, the engraving of each id."""
    return {id: name.replace("_", "-") for name, ids in engravings.items() for id in ids.split()}


FAMILIES = _table(
    fist="unarmed", battle_axe="axe", bowie_knife="knife", broadsword="sword", flanged_mace="club", flail="flexible",
    thrown_knife="thrown", pocket_bow="bow", revolver="firearm", gear_hammer="tormentum", ray_gun="alchem",
    circular_sawblade="markon",
)  # fmt: skip
CATEGORIES = _table(
    round_shield="shield", bullets="ammunition", tesla_coil="array", gears="gizmo", vintage_robot="remote",
    mechanical_arm="graft spare-bit", unlit_bomb="bomb", knapsack="kit goods", round_bottom_flask="vial",
    syringe="mutagen", drop="toxin", poison_bottle="poison", pill="drug", herbs_bundle="remedy", horse_head="mount",
    old_wagon="vehicle", ticket="service",
)  # fmt: skip
EQUIPMENT = _table(
    machete="machete cleaver koopesh", stiletto="dagger stiletto main-gauche", katana="katana",
    sparkling_sabre="saber scimitar", fencer="foil", bo="quarterstaff", warhammer="warhammer malleus",
    whip="whip nanowhip", crossed_chains="chain", shuriken="shuriken chakraam", tomahawk="tomahawk hatchet",
    crossbow="crossbow wrist-crossbow", winchester_rifle="carbine rifle enterrador",
    blunderbuss="sawed-off scattergun", field_gun="machecannon pilator lapidator", flame="ignifer rogus flambor ardor",
    focused_lightning="iovis iuppiter", syringe="aculeus", leather_vest="karacena lorica kevlarmor",
    chain_mail="mail lacerta", mechanical_arm="brachium", round_shield="clipeus", boots="crux impulsus shoes",
    grapple="harpago", feathered_wing="icarus volans graft-wings graft-rotor", diving_helmet="thynnus",
    crosshair="oculus",
    steampunk_goggles="absolutio feles", first_aid_kit="doctors-bag trench-butchers-bag",
    round_bottom_flask="portable-laboratory", old_lantern="pharus portable-light graft-light",
    wooden_pegleg="prosthesis-02-leg prosthesis-fortem-leg prosthesis-optimum-leg", bear_head="domestic-bear",
    camel_head="dromedary", gecko="purple-lizard", beer_stein="beer-tankard glass-of-wine bottle-of-liquor",
    meat="meal food-rations", night_sleep="single-room bunk-bed", top_hat="hat", pirate_coat="clothing coat murenidae",
    rope_coil="rope", steam_locomotive="motorwagon rotodart sprinter steamcycle",
)  # fmt: skip
SCHOOLS = _table(
    psychic_waves="Psi", paw_print="Phi", vintage_robot="Omega", gears="Engineering", round_bottom_flask="Entropy",
    syringe="Biopsy", juggler="Circus", spy="Espionage", campfire="Survival", lockpicks="Crime",
    spartan_helmet="Hoplite", fencer="Guascon", tomahawk="Queequeg", hood="Shadow", sparkling_sabre="Darvish",
    fist="Kravmaga", saber_and_pistol="Hybrid", battle_axe="Landsknecht", crosshair="Ballistics",
    gear_hammer="Monopoly", compass="Regional",
)  # fmt: skip
"""By the word that tells a school's name from the others."""
TRADES = _table(
    monk_face="ascetic", card_ace_spades="gambler", magnifying_glass="investigator", captain_hat_profile="leader",
    two_coins="merchant", first_aid_kit="surgeon",
)  # fmt: skip
"""The Arts that belong to no school."""
PAST_EXPERIENCES = _table(
    juggler="acrobat", syringe="biopsist", bowie_knife="cutthroat", gears="engineer", round_bottom_flask="entropist",
    spy="informator", vintage_robot="markonist", first_aid_kit="medic", saber_and_pistol="mercenary",
    round_shield="militia", psychic_waves="psyonicist", winchester_rifle="rifleman", lockpicks="smuggler",
    paw_print="track-hound", campfire="wanderer", revolver="desperado", fencer="epeyst", sparkling_sabre="mujimam",
    hood="shylok", fist="tayo-monk", battle_axe="valkyr",
)  # fmt: skip
CONDITIONS = _table(
    sight_disabled="blinded unseeing failing-sight", flame="burning", knocked_out_stars="dazed dizzy distracted",
    spiral_bloom="disoriented hallucinating raving scattered-thoughts", despair="exhausted", tired_eye="fatigued",
    screaming="frightened", bleeding_wound="gravely-wounded bleeding bleeding-badly lodged-blade",
    crossed_chains="immobilized full-paralysis", grab="pinned clinched constricted human-shield in-the-jaws engulfed",
    falling="prone unseated", snail="slowed hobbled hamstrung", focused_lightning="stunned seizure",
    surprised="surprised", terror="terrorized", tightrope="unbalanced on-ice", cracked_shield="vulnerable corroded",
    night_sleep="asleep sinking-into-sleep unconscious coma catatonic seemingly-dead", wolf_trap="snared",
    horse_head="mounted holding-the-reins behind-the-mount", feathered_wing="hovering icarus-flight",
    raining="downpour", fog="fog", snowflake_1="snow heavy-snow", tornado="hurricane sandstorm", drowning="drowning",
    crosshair="sworn-enemy", unlit_bomb="unstable-charge", round_shield="clipeus-field living-armor intelligent-armor",
)  # fmt: skip
ADVERSARIES = _table(
    fist="brute gonku", spartan_helmet="guard armored-infantry", winchester_rifle="rifleman", bandit="scum raider",
    devil_mask="aljahin-devil demon mask", screaming="errant-lunatic scorched", monk_face="novice-monk wandering-monk",
    turban="tawariq", shambling_zombie="alchem-zombie abomination", viking_helmet="uurka-warrior nuug-shocktrooper",
    round_bottom_flask="alchemist", gears="engineer", saber_and_pistol="mercenary renegade",
    captain_hat_profile="officer captain-edgard", psychic_waves="telepath", tomahawk="pielroja freeborn",
    field_gun="gunner war-machine", katana="tamurei swordmaster", revolver="gunslinger headhunter banderilleros",
    top_hat="local-kingpin", spy="shady-one", hood="assassin priestess missionary", syringe="biopsist",
    vintage_robot="omega-markonist omega-micron", gorilla="gorilla baboon blonde-chimpanzee pifu-humped-gorilla",
    bear_head="black-bear osolobo", boar="boar", bison="bison hornmule", camel_head="camel", horse_head="horse",
    feline="cat cheetah tiger", gecko="crocodile purple-lizard", wolf_head="wolf dog hyena digno",
    eagle_head="royal-hawk double-headed-buitre otus", elephant="elephant", snake="python", scorpion="skerpien",
    long_legged_spider="phoneutria", sperm_whale="butcher-whale", giant_squid="giant-squid oktopus jellyfish",
    piranha="piranha scorpion-fish",
)  # fmt: skip
"""By the id without its Rank."""
ADVERSARY_KINDS = _table(
    paw_print="creature", vintage_robot="drone", old_wagon="vehicle", bandit="add", cowled="antagonist enemy",
    crowned_skull="villain",
)  # fmt: skip
OTHER_KINDS: dict[type, str] = {
    Armor: "breastplate", Ability: "paw-print", Encounter: "saber-and-pistol", Knowledge: "compass",
    Mutation: "gecko", Mutilation: "wooden-pegleg", Vice: "beer-stein", Origin: "compass",
    Entry: "drama-masks",
}  # fmt: skip


def engraving(entry: object) -> Markup:
    """The large icon of any entry of the catalogue, or the one of this name."""
    return _drawn(entry if isinstance(entry, str) else icon_name(entry))


def emblem(origin: str) -> Markup:
    """An Islenation's emblem in its colour, by its id. A homebrew Origin has a compass."""
    return _drawn(origin if origin in ISLENATIONS else "game-compass")


def nation(origin: str) -> Markup:
    """The attribute that gives an element an Islenation's colours, as `--nation` and `--nation-wash`."""
    return Markup(f'data-nation="{origin}"' if origin in ISLENATIONS else "")


@cache
def _drawn(name: str) -> Markup:
    return Markup('<svg class="engraving" aria-hidden="true" {}><use href="#i-{}"/></svg>').format(nation(name), name)


def icon_name(entry: object) -> str:
    """The name, for `icon`, of the drawing that stands for any entry of the catalogue."""
    if isinstance(entry, Origin) and entry.id in ISLENATIONS:
        return entry.id
    return f"game-{_of_entry(entry)}"


def _of_school(school: str) -> str:
    return next((SCHOOLS[word] for word in school.split() if word in SCHOOLS), "")


def _of_entry(entry: object) -> str:
    match entry:
        case Weapon():
            return EQUIPMENT.get(entry.id) or FAMILIES[entry.family]
        case Item():
            return EQUIPMENT.get(entry.id) or CATEGORIES[entry.category]
        case Armor() if entry.id in EQUIPMENT:
            return EQUIPMENT[entry.id]
        case Art():
            own = TRADES.get(entry.id) or _of_school(entry.school)
            return own or ("broadsword" if entry.type == "combat" else "open-book")
        case PastExperience():
            return PAST_EXPERIENCES.get(entry.id, "knapsack")
        case Condition():
            return _of_condition(entry)
        case Adversary():
            kind = (entry.role or entry.type) if entry.type == "enemy" else entry.type
            return ADVERSARIES.get(entry.id.removesuffix(f"-{entry.rank}")) or ADVERSARY_KINDS[kind]
    return OTHER_KINDS.get(type(entry), "open-book")


def _of_condition(condition: Condition) -> str:
    if own := CONDITIONS.get(condition.id.partition("/")[0]):
        return own
    if "poison" in condition.id:
        return "poison-bottle"
    return "broken-bone" if condition.negative else "sparkles"
