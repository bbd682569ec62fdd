"""What a character owns: stacks, ammunition, gizmos, doses, companions and trade.

Public: `stacks` and `places` for any possession, `trade` for money, `load` for weight, and a module for each kind of
thing.
"""
