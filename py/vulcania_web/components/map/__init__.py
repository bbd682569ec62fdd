"""The tactical map on screen, for the ground and the sky alike.

Public: `drawing.draw`, the editor in `editing`, its dialogs in `markers`, and the library in `choosing`.
"""
