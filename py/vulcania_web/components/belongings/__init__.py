"""The dialogs of the Gear tab: one possession, the purse, and loot."""
