"""Cameras, buttons, lights, sound and the disk. Knows no game and no Kivy."""
