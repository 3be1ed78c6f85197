"""Before Dawn: the missions in which the thieves play together against the night."""
