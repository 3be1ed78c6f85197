"""The screen of a game in progress, and what each game shows on it."""
