"""Ammunition, pressure, fitting and companions."""

from dataclasses import replace

import pytest

from characters import owning, sheet_of
from downtime import waited
from vulcania.character.character import Animal
from vulcania.character.inventory import ammunition, fitting, gizmos
from vulcania.character.inventory.companions import companion, companion_test, hurt_companion, mind_touch_range
from vulcania.character.inventory.stacks import change
from vulcania.core.refusal import Refusal

OMEGA = ("magister-omega", "primus-omega")


def fired(sheet, times=1):
    for _ in range(times):
        sheet = sheet_of(ammunition.fire(sheet, sheet.weapons[0]))
    return sheet


def drone_with(*grafts, arts=OMEGA):
    sheet = owning("drone", *(f"graft-{graft}" for graft in grafts), arts=arts)
    for graft in grafts:
        sheet = sheet_of(fitting.fit(sheet, f"graft-{graft}", "drone"))
    return sheet


@pytest.mark.parametrize(("weapon", "attacks"), [("pistol", 6), ("revolver", 7), ("lapidator", 5), ("dart", 1)])
def test_a_weapon_runs_out_and_is_reloaded(weapon, attacks):
    empty = fired(owning(weapon), attacks)
    with pytest.raises(Refusal, match=r"\(p\. \d+\)"):
        fired(empty)
    fired(sheet_of(ammunition.reload(empty.character, weapon)), attacks)


def test_a_chakraam_returns_only_to_a_markonist():
    assert ammunition.shots_left(fired(owning("chakraam", arts=OMEGA)).weapons[0]) == 1
    assert ammunition.shots_left(fired(owning("chakraam")).weapons[0]) == 0


def test_a_special_round_is_used_only_once_loaded_and_a_pilator_needs_bombs():
    sheet = owning("pistol", "zeus")
    assert len(fired(sheet).owned) == 2
    assert len(fired(sheet_of(change(sheet.character, "pistol", loaded="zeus"))).owned) == 1
    with pytest.raises(Refusal, match="Bombs"):
        fired(owning("pilator", "bombard"), 2)


def test_a_gizmo_needs_its_minutes_and_is_forced_once_in_a_cycle():
    spent = gizmos.discharge(owning("brachium"), "brachium")
    with pytest.raises(Refusal, match="1 min more"):
        gizmos.discharge(sheet_of(waited(spent, 4)), "brachium")
    again = gizmos.discharge(sheet_of(gizmos.recharge(sheet_of(spent), kick=True)), "brachium")
    with pytest.raises(Refusal, match="full cycle"):
        gizmos.recharge(sheet_of(again), kick=True)
    assert waited(again, 5) == owning("brachium").character


def test_an_array_fits_only_a_traditional_melee_weapon():
    with pytest.raises(Refusal, match=r"p\. 146"):
        fitting.fit(owning("pistol", "nidor"), "nidor", "pistol", waived=True)


def test_a_graft_needs_the_one_beneath_it_and_the_training():
    with pytest.raises(Refusal, match="goes over the Serris"):
        drone_with("faux")
    with pytest.raises(Refusal, match=r"complex graft \(p. 88\)"):
        drone_with("serris", "faux", arts=OMEGA[:1])


def test_an_upgrade_replaces_its_weapon_and_comes_off_with_its_base():
    sheet = drone_with("serris", "faux", "iniquitor", "tubor")
    assert [each.entry.id for each in companion(sheet, "drone").weapons] == ["iniquitor", "tubor"]
    left = sheet_of(fitting.unfit(sheet, "graft-serris"))
    assert [each.entry.id for each in fitting.fitted(left, "drone")] == ["graft-tubor"]


def test_grafts_change_the_drones_numbers_and_not_its_owners():
    sheet = drone_with("exoskeleton", "carapax", "rotor", "wings", "propulsor")
    drone = companion(sheet, "drone")
    assert (drone.wounds.value, drone.damage_reduction.value, drone.movement.value, drone.flying) == (3, 1, 10, 7)
    assert drone.reach == 10 * sheet.build.attributes["mind"].value
    assert (sheet.wounds.value, sheet.movement.value) == (sheet_of().wounds.value, sheet_of().movement.value)


def test_a_damaged_swarm_stops_for_an_hour():
    sheet = owning("nanodrones")
    hurt = hurt_companion(sheet, companion(sheet, "nanodrones"), 1)
    assert companion(sheet_of(waited(hurt, 59)), "nanodrones").repairing == 60


def test_an_animal_adds_its_bracketed_bonus_and_a_collar_extends_the_reach():
    sheet = owning(arts=("magister-psi", "magister-phi"), animals=(Animal(id="wolf", creature="wolf-newbie"),))
    mind, wolf = sheet.build.attributes["mind"].value, companion(sheet, "wolf")
    assert companion_test(sheet, wolf, "senses").bonus.value == sheet.skills["discipline"].value + 4
    collared = sheet_of(replace(sheet.character, equipment=owning("fidelitas").character.equipment))
    assert (wolf.reach, companion(collared, "wolf").reach) == (mind, 10 * mind)


def test_extended_touch_and_an_extendor_each_double_mind_touch():
    sheet = sheet_of(arts=("magister-psi", "primus-psi"), holding={"extendor": "worn"})
    assert mind_touch_range(sheet) == 4 * sheet.build.attributes["mind"].value
