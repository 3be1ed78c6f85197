"""What hands do on the table: the cards that they turn and the pieces that they move."""
