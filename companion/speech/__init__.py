"""The voice and the sound effects."""
