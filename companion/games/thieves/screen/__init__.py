"""What the screen shows of a game, and what a touch means."""
