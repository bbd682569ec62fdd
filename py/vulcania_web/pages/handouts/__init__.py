"""A handout that is on this device."""
