"""Where the board is in a picture, and the saved camera set-up. Knows no rules and no Kivy."""
