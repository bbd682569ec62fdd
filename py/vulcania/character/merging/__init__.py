"""Making one character of copies that were changed on several devices, in any order and any number of times.

Public: `stamping` notes a device's own change, `joining` merges two copies, and `questions` asks what only a person
can know. `cells` and `amounts` are the two ways in which they see a character.
"""
