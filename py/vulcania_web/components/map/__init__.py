"""The tactical map on screen. `scene` draws it for the ground and the sky alike."""
