"""The rules that change a scene: Tests, attacks, Wounds, conditions, movement and turns (chapter 4)."""
