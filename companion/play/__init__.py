"""Running a game: the one place where taps, presses and sightings become events."""
