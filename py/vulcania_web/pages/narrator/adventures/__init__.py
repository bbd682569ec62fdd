"""Writing an adventure: the `shelf` of them, the `plan` of one, a scene to `write`, and what is `tapped` in it."""
