"""Every kind of command, and reading one from its JSON value."""

import pkgutil

from vulcania.core.refusal import Refusal
from vulcania.core.stored import prepare, read
from vulcania.engine.state.command import Command

# Named as text, so that a command loads only the rules that it needs.
COMMANDS = {
    "answer": "vulcania.engine.state.command:Answer",
    "spend-gear": "vulcania.engine.state.command:SpendGear",
    "amend": "vulcania.engine.state.command:Amend",
    "let-stand": "vulcania.engine.state.command:LetStand",
    "withdraw": "vulcania.engine.state.command:Withdraw",
    "order": "vulcania.engine.state.orders:Order",
    "skill-test": "vulcania.activities.sheet.tests:SkillTest",
    "paper-attack": "vulcania.activities.sheet.on_paper:PaperAttack",
    "paper-defence": "vulcania.activities.sheet.on_paper:PaperDefence",
    "paper-initiative": "vulcania.activities.sheet.on_paper:PaperInitiative",
    "paper-kill": "vulcania.activities.sheet.on_paper:PaperKill",
    "change-lasting": "vulcania.activities.recovery.lasting:ChangeLasting",
    "change-stance": "vulcania.activities.sheet.on_paper:ChangeStance",
    "bare-test": "vulcania.activities.sheet.tests:BareTest",
    "take-damage": "vulcania.activities.recovery.wounds:TakeDamage",
    "wounds-left": "vulcania.activities.recovery.wounds:SetWounds",
    "non-lethal-damage": "vulcania.activities.recovery.wounds:SetNonLethal",
    "companion-wounds-left": "vulcania.activities.recovery.wounds:SetCompanionWounds",
    "luck-test": "vulcania.activities.recovery.wounds:LuckTest",
    "stabilize": "vulcania.activities.recovery.wounds:Stabilize",
    "first-aid": "vulcania.activities.recovery.aid:FirstAid",
    "revive-friend": "vulcania.activities.recovery.aid:ReviveFriend",
    "suffer": "vulcania.activities.recovery.conditions:Suffer",
    "end-condition": "vulcania.activities.recovery.conditions:EndCondition",
    "pass-round": "vulcania.activities.recovery.passing:PassRound",
    "pass-time": "vulcania.activities.recovery.rest:PassTime",
    "rest": "vulcania.activities.recovery.rest:Rest",
    "sleep": "vulcania.activities.recovery.rest:Sleep",
    "rest-a-day": "vulcania.activities.recovery.rest:RestADay",
    "move-gear": "vulcania.activities.recovery.fate:MoveGear",
    "indulge": "vulcania.activities.recovery.fate:Indulge",
    "new-session": "vulcania.activities.recovery.fate:NewSession",
    "drop-carried": "vulcania.activities.recovery.fate:DropCarried",
    "use": "vulcania.activities.sheet.uses:Use",
    "give-dose": "vulcania.activities.sheet.uses:GiveDose",
    "dosed": "vulcania.activities.sheet.uses:Dosed",
    "unjam": "vulcania.activities.sheet.uses:Unjam",
    "search": "vulcania.activities.sheet.errands:Search",
    "craving": "vulcania.activities.sheet.errands:Craving",
    "settle-down": "vulcania.activities.crafting:SettleDown",
    "craft": "vulcania.activities.crafting:Craft",
    "set-off": "vulcania.activities.fights.rigged:SetOff",
    "use-door": "vulcania.activities.fights.scenery:UseDoor",
    "pass-over": "vulcania.activities.fights.passing_over:PassOver",
    "hide": "vulcania.activities.fights.scenery:Hide",
    "join": "vulcania.activities.fights.fight_setup:Join",
    "join-vehicle": "vulcania.activities.vehicles.fighting:JoinVehicle",
    "roll-called": "vulcania.activities.calls.calling:RollCalled",
    "roll-hidden": "vulcania.activities.calls.calling:RollHidden",
    "flip-called": "vulcania.activities.calls.calling:FlipCalled",
    "join-call": "vulcania.activities.calls.calling:JoinCall",
    "befall": "vulcania.activities.calls.calling:Befall",
    "drive": "vulcania.activities.vehicles.driving:Drive",
    "hit-vehicle": "vulcania.activities.vehicles.garage:HitVehicle",
    "mend-vehicle": "vulcania.activities.vehicles.garage:MendVehicle",
    "crash": "vulcania.activities.vehicles.garage:Crash",
    "jolt": "vulcania.activities.vehicles.garage:Jolt",
    "crew-action": "vulcania.activities.skies.commands:CrewAction",
    "seize-opening": "vulcania.activities.skies.commands:SeizeOpening",
    "steer": "vulcania.activities.skies.commands:Steer",
    "fly-to": "vulcania.activities.skies.commands:FlyTo",
    "next-sky-round": "vulcania.activities.skies.commands:NextSkyRound",
}


def read_command(raw: object) -> Command:
    kind = raw.get("kind") if isinstance(raw, dict) else None
    if not isinstance(kind, str) or kind not in COMMANDS:
        raise Refusal("That is no command that this version of the app knows.")
    command: Command = read(raw, pkgutil.resolve_name(COMMANDS[kind]))
    return command


def preload() -> None:
    for name in COMMANDS.values():
        prepare(pkgutil.resolve_name(name))
