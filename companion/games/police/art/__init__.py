"""The drawings of the board, the cards and the pieces."""
