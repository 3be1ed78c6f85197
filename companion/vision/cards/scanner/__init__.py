"""Following a camera to which cards are shown one at a time."""
