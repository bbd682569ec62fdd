"""The tactical map on screen, for the ground and the sky alike.

Public: `drawing.draw`, and the editor in `editing`.
"""
