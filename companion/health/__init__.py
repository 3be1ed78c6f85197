"""What can be wrong with the box, and how to mend it."""
