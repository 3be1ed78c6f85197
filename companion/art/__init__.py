"""The art that the screen, the kits, the practice table and the recogniser share."""
