"""The print-and-play kits."""
