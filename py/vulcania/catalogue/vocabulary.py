"""The closed lists of words that effects are written in. The engine knows these words, never an entry's name."""

from typing import Literal

from vulcania.core.skills import Attribute, Indicator, Skill

# What a modifier changes. An Attribute stands for the Tests of its four Skills.
Selector = Literal[
    Skill,
    Attribute,
    Indicator,
    "test",  # every Test
    "attack",
    "damage",  # dealt by a hit
    "damage-reduction",
    "gears",  # Gears of Fate at the start of a session
    "money",  # at character creation
    "bomb-range",
    "outnumbered-by",  # enemies counted when they gang up on the holder
    "maneuvers",  # each turn
    "actions",  # each turn
    "attacks",  # made with one Action
    "reach",
    "drones",  # controlled at once
    "animals",  # controlled at once
    "natural-healing",  # Wounds healed by a long rest
]

# What must hold for an effect to apply. The sheet knows the first group; a fight knows the rest, and outside one
# they are offered as toggles.
Fact = Literal[
    # the weapon that attacks
    "melee",
    "ranged",
    "firearm",
    "pistol",
    "rifle",
    "thrown",
    "unarmed",
    # what is in the holder's hands: the combat schools' limits (pp. 95-101)
    "shield",
    "empty-hands",
    "one-small-melee",
    "one-medium-sword",
    "two-medium-melee",
    "large-melee",
    "pistol-and-melee",
    "medium-and-shield",
    "not-surprised",
    "markonist",  # the holder has the rule "uses-markon-weapons"
    "gizmo-trained",  # the holder has the rule "uses-gizmos"
    "has-swarm",  # the holder owns a swarm that is fit to act
    "drives",  # the holder is proficient in Driving
    "handles-animals",  # the holder is proficient in Riding or Training Animals
    # the fight
    "aimed",
    "charging",
    "engaged",
    "within-3",
    "single-opponent",
    "outnumbering",
    "outnumbered",  # enemies have ganged up on the holder
    "non-lethal",
    "before-initiative",  # a fight has begun and nobody has rolled Initiative yet
    "loaded-firearm",  # the holder carries one that is fit to fire, in hand or not
    "unloading",  # this shot empties the weapon; see "may-unload"
    "mind-touched",  # the target is seen and within the holder's "mind-touch" range
    "target-immobilized",
    "sworn-enemy",
    "target-damaged",
    "target-disoriented",
    "target-prone",
    "target-surprised",
    "target-unbalanced",
    "versus-source",  # in a condition: the other side of the roll is whoever inflicted it
    "succeeded",  # the roll that opened the Opportunity also passed
    "drew-blood",  # and it is an attack whose damage gets past the target's armor
    "against-thrown",  # the attack on the holder is with a thrown weapon
    "into-a-wall",  # the Opportunity's push would end against one; with no map, the table says
    "into-someone",  # or against someone, who is then its "another"
    "into-the-open",  # or against neither
    "acting",  # it is the holder's turn
    "has-attacked",  # in the turn under way
    "out-of-wounds",  # the holder is at 0 Wounds and fights on
]

# What a Test is about. A toggle that lists the topic starts switched on for that Test.
Topic = Literal[
    "climbing",
    "concentrating",
    "dealing-with-a-town",
    "disguise",
    "driving",
    "driving-a-team",
    "escaping-bonds",
    "first-aid",
    "making-bombs",
    "making-gizmos",
    "making-mutagens",
    "making-toxins",
    "natural-healing",
    "piloting",
    "repairing-gizmos",
    "repairing-vehicles",
    "resisting-drugs",
    "resisting-poison",
    "resisting-toxins",
    "searching",  # for clues or hidden things
    "taking-mutagens",
    "travelling",  # bearing its hardships
]

# The roll whose natural 11 or 12 opens an Opportunity. For an adversary it is the adversary's side of the roll:
# "melee-attack" when a character fumbles a Dodge against it, "dodge" when a character fumbles a melee attack on it.
Trigger = Literal["melee-attack", "ranged-attack", "dodge", "evade", "initiative", "companion"]

Cost = Literal["free", "maneuver", "action", "reaction", "round", "downtime"]

# Whom a step happens to. "target" is the other side of the roll; "another" is a second enemy of the holder's choice.
Who = Literal[
    "target",
    "self",
    "another",
    "enemy",  # any one of the holder's choice, `within` of them if given, who then is the first for "another"
    "enemy-apart",  # as "enemy", but not in melee with the holder, and chosen anew for each step
    "nearest-apart",  # the nearest enemy who is not in melee with the holder
    "ally",
    "allies",
    "allies-engaged",  # those of them who are in melee
    "allies-unengaged",  # those who are not
    "around-target",  # every other enemy within the step's `within` of the target
    "behind-target",  # everyone in line beyond the target, as far as the step's `within`
    "next-in-line",  # only the first of those
    "nearest-to-target",  # whoever is closest to the target, on either side
    "enemies-near",  # within the step's `within` of the holder
    "everyone-near",  # friends too, unless a wall shelters them
    "area",  # everyone that the weapon's or action's area covers
    "enemies-in-area",
    "struck",  # everyone whom the attack just made has hit
    "companions",  # each drone or animal that the holder controls
    "companion",
]

StepKind = Literal[
    "damage",  # `amount`, apart from any hit; with `using` "ranged" it is the shot's own, and pierces if that does
    "extra-damage",  # `amount`, added to the hit that was just rolled
    "heal",
    "overheal",  # as "heal", but it may pass the maximum; the excess is lost at the next rest
    "stabilize",  # someone Dying stays at 0 Wounds, out of danger
    "last-test",  # `amount` on the Test that was just rolled, which is then judged again
    "return-bomb",  # the bomb just thrown at the holder goes off on its thrower instead
    "inflict",  # `condition`, for `rounds` or `minutes` if given, else for the condition's own time
    "prolong",  # what this action inflicted or left on the ground, by `rounds` or `minutes`
    "cure",  # `condition`; without one, `amount` negative conditions, 0 meaning all
    "push",  # `amount` cubitus away
    "pull",
    "move",  # `amount` cubitus, 0 meaning the whole Movement, leaving melee freely
    "circle",  # the holder may move `amount` cubitus freely, to a square beside `who`
    "step-back",  # the holder at once moves `amount` cubitus away from `who`, leaving melee freely
    "swap",  # places with the holder
    "engage",  # `by` moves next to `who`, up to `amount` cubitus (0: the whole Movement), leaving melee freely
    "redirect",  # the attack just rolled against the holder hits one of `who` instead
    "drain",  # the holder heals as many Wounds as the hit just took
    "steal",  # one item that is carried but not held passes to the holder
    "worsen",  # `condition` gains a level; it starts at 1, and its modifiers and damage are multiplied by its level
    "attack",  # `amount` further attacks, with `using`; with `within`, a melee weapon is thrown that far at the target
    "may-attack",  # `amount` attacks to make when they choose in this turn; `using` "ranged" allows only shots
    "must-attack",  # unless they have attacked in this turn, their Action goes on an attack that they then make
    "slots",  # `amount` places earlier in the Initiative order; negative is later
    "maneuver",  # `amount` more
    "action",  # `amount` more
    "disarm",  # the weapon in use; the holder drops all that they hold, unless `using` is "melee"
    "seize-weapon",  # as "disarm", but an adversary cannot pick it up again
    "break-weapon",
    "next-test",  # `amount` on the next Test; with `rounds`, on the first of the next round
    "zone",  # leave `zone` on the action's area for `rounds`; `amount` is its cover, `condition` what it inflicts
    "widen",  # the area, by `amount`
    "recharge",  # a gizmo
    "unjam",
    "take-mutagen",
    "inject",  # the steps of a dose of the holder's choice happen to `who`, without its Test to hit; it is used up
    "rig",  # set down the carried Bomb whose Complexity was rolled against, on a timer or as a mine
    "synthesize",  # gain one dose of the Mutagen or Toxin whose Complexity was rolled against, for `minutes`
    "maim",  # `who` loses the limb that the holder chose
    "implant",  # `who` now wears the Spare Bit that the holder chose
    "die",
    "gain-gear",
    "tell",  # `text` is for the table to narrate; it names no number, Test or condition
]

ZoneKind = Literal["smoke", "ice", "glue", "gas", "cover"]

# A rule of the game that works differently for the holder. Each is named for the rule, so any entry can declare it.
Rule = Literal[
    # the turn
    "no-actions",
    "no-maneuvers",
    "action-or-maneuver",
    "no-movement",
    "half-movement",
    "quarter-movement",
    "double-movement",
    "fixed-movement",  # Movement is `amount`
    "moves-per-round",  # no more than `amount` cubitus in a round, by any means of their own
    "flees",
    "falls-when-moving",
    "free-disengage",
    "free-draw",
    "free-prepare",
    "free-gizmos",
    "free-mutagens",  # is loaded with up to `amount` Mutagens, each a Free Action: of a block's, the first listed
    "free-cover-fire",
    "quick-reload",
    "step-with-attack",  # `amount` cubitus
    "stealth-while-moving",
    "agility-while-moving",
    "may-skip-initiative",
    # attacking
    "has-advantage",
    "grants-advantage",
    "enemies-grant-advantage",  # those engaged with the holder, to the holder's allies
    "cannot-see",
    "short-sight",  # a shot past `amount` cubitus is blind
    "shots-fail",
    "armed-when-unarmed",
    "shoots-into-melee",
    "shoots-from-melee",  # at anyone but those in melee with the holder
    "shoots-past-allies",
    "ignores-cover",
    "no-non-lethal-penalty",
    "never-jams",
    "explodes-on-catastrophe",
    "bar-shift",  # read the damage bar `amount` higher
    "piercing",
    "throws-with-handicraft",
    # the weapon that declares it
    "strikes-in-melee",  # a ranged weapon may attack in melee: Brawl plus `amount`, for 1 damage
    "not-adjacent",  # cannot attack a target that is adjacent to the holder or engaged with them
    "not-prone-or-engaged",  # cannot attack while the holder is Prone or engaged, whatever else allows it
    "bursts-around",  # its area lies around the holder, who can use it in melee
    "burst",  # an attack uses `amount` shots
    "returns",  # throwing it does not use it up
    "launches-bombs",  # an attack uses up a carried Bomb, whose area and steps apply in place of the damage bar
    "spills-on-catastrophe",  # the steps of the Bombs or Toxin it holds happen to the holder and those adjacent
    "fumbles-untrained",  # without its Proficiency, a natural die up to `amount` is a Catastrophic Failure
    "overloads",  # a natural 12 doubles its area's size and adds `amount` damage; it is then empty until refilled
    # gear and doses
    "linked",  # the item works within `amount` cubitus for each point of its owner's score named in its `link`
    "double-mind-touch",  # doubles the range that "mind-touch" gives
    "holds-doses",  # is loaded with up to `amount` doses for its "inject" steps. The highest holds
    "armor-ruined",  # worn armor gives no Damage Reduction
    "defers-dying",  # at 0 Wounds the holder acts on and can be healed, and is Dying only once this ends
    "short-sleep",  # `amount` hours of sleep count as a long rest, for three nights running at most
    "may-unload",  # with at least `amount` shots loaded, may fire them all as one "unloading" attack
    "rotates-attacks",  # the attacks of one Action go through the block's melee attacks in turn
    "attacks-all-in-reach",  # a melee attack is made once against each enemy within reach
    "hunts-the-wounded",  # attacks whichever enemy within `amount` cubitus has lost the most Wounds
    "attacks-its-source",  # in a condition: may attack only whoever inflicted it, and only in melee
    "holds-with-limbs",  # each captive takes one from the further attacks of a step
    # being hit
    "defenseless",  # can neither Dodge nor Evade
    "stops-piercing",
    "stops-bullets",
    "takes-shots-for-source",  # in a condition: ranged attacks on whoever inflicted it hit the sufferer instead
    "prone-when-struck",
    "ends-when-struck",
    "braced",
    "no-shield-penalty",
    "fights-on",  # at 0 Wounds it is out only after its next turn, and ignores damage and conditions until then
    "fights-on-while-hitting",  # as "fights-on", and each turn in which it hits earns it another
    "swarm",  # fills a square `amount` a side, which others may share and which is its reach; areas deal it double
    "areas-ignore-reduction",  # its Damage Reduction does not count against area attacks
    # the body
    "breathes-water",
    "swims",  # keeps their whole Movement underwater, as a stat block that "breathes-water" does
    "filters-air",
    "senses-fail",  # every plain Senses Test
    "sees-in-the-dark",  # to `amount` cubitus, 0 meaning any distance
    "flies",
    "climbs",
    "one-hand",  # can wield with one hand only
    # training
    "no-concentration-tests",  # passes them without rolling (p. 70)
    "sure-lock-picking",  # opens locks of Difficulty `amount` or less without rolling
    "treats-grave-wounds",  # first aid works on the Gravely Wounded too
    "poison-immunity",  # natural poisons of Difficulty `amount` or less do nothing
    "potent-poisons",  # poisons given by the holder are `amount` harder to identify and resist
    "potent-mutagens",  # may give a willing taker a Mutagen `amount` harder to resist; a Success is an Opportunity too
    "no-mutagen-catastrophe",  # a natural 1 against a Mutagen is a plain Failure
    "safe-second-dose",  # a second dose of the same Mutagen does no harm
    "uses-gizmos",  # works a gizmo as a Maneuver
    "uses-remotes",
    "uses-markon-weapons",
    "uses-grafts",  # up to grade `amount`: 1 simple, 2 complex, 3 superior. The highest holds
    "controls-swarm",  # may control nanodrones in place of a drone
    "many-minds",  # a "mind-touched" Action may take further targets, at `amount` on its Test for each
    "mind-touch",  # reaches `amount` times Mind in cubitus. The highest holds
]
