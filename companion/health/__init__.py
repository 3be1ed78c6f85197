"""What can be wrong with the machine, and how to mend it."""
