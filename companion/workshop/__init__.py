"""Teaching the app a box that the family owns. docs/playing/own-box.md is the manual."""
