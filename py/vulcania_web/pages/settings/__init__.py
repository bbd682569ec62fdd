"""The settings of this device and its table."""
