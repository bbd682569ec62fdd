"""The taps that build Lawrence's Nuugard Wanderer (pp. 11-46), by label, for a test with or without a browser."""

UP_TO_SKILLS = (
    *("Build", "From scratch", "Nuugard", "Next", "Tough as Nails", "Next"),
    *("More Stamina", "More Stamina", "More Dexterity", "More Dexterity", "More Mind", "More Magnetism", "Next"),
    *("Wanderer", "Next"),
    *("Leatherworking", "Woodworking"),
    *("Biome (Nature: Forest)", "Biome (Nature: Arctic)", "Next"),
)
SKILL_POINTS = ("More Athletics", "More Athletics", "More Resistance", "More Reflexes", "More Agility", "More Luck")
UP_TO_NAME = ("Next", "Next", "Next")
