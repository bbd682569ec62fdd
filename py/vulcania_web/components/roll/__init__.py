"""The roll panel, and the Actions that open it.

Public: `panel`, the rows of Actions in `using`, and the table's numbers of Gears in `gears`.
"""
