"""The guided builder, which also copies a paper sheet and changes the choices of a character in play."""
