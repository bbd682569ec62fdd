"""The live table: a host that decides, and guests that are each sent their own view of it.

`wire` is the way in. `shown` lists what a seat is sent, and `deeds` what it may ask for besides the engine's commands.
"""
