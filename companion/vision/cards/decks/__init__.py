"""A deck of taught cards, and the files in which decks are stored."""
