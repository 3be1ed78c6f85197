"""Comparing the overhead camera's small picture of a card or a piece with the known ones."""
