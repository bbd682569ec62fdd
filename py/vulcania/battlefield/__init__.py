"""The tactical map (p. 108): a grid of squares and its geometry. It knows bodies by id, and nothing of turns.

Public: `field.Battlefield`, `prepared.Map`, `fixtures`, `grid`, `sight`, `view`, `fog`, `patches`, `movement`,
`areas`, `drafting`, `decor`, `decorating`, `picturing`, `starters` and `deployment`.
"""
