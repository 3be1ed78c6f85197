"""Teaching the app a box that the family owns. docs/own-box.md is the manual."""
