"""The fight page, and damage bars wherever they show."""
