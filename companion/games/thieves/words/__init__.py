"""What the game says and shows in words."""
