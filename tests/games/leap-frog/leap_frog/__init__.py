"""Leapfrog: roll, hop over the others, and be first across the pond."""
