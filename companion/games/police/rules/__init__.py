"""The rulebook's game: its state, its views and its rules. Start at `rulebook.py`."""
