"""Mass Battles, by Jacob D C Ross, for Traveller (Signs & Portents 90, pp. 54-58).

Public: `battle.Battle`, which `turns`, `encounters` and `traps` play.
"""
