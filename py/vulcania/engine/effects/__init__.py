"""Carrying out the effects that entries declare."""
