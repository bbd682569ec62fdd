"""A Markonist's drones, swarms and animals."""
