"""Cameras, buttons, lights, sound, display and power. Knows no game and no Kivy."""
