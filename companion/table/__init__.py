"""The one place where taps, presses and sightings become events."""
