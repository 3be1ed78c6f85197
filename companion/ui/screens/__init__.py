"""One file for each screen outside the game itself."""
