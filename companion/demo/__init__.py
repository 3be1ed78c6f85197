"""Bots play a whole game on the practice table, and a judge scores the camera."""
