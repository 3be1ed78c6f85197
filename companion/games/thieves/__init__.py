"""The memory race between thieves."""
