"""What every game shares: events, chance, views, the log and undo. Standard library only."""
