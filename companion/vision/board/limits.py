"""The limits that accept or reject the reading of a cell.

Colours are shares of white paper. A score, or an agreement, is a correlation: 1 at best.
"""

from typing import NamedTuple


class Tolerances(NamedTuple):
    """What differs with the kind of thing that a game lays on its cells."""

    pixels: int
    """How long a thing is drawn in a cell's patch."""
    tint: float
    """How far the lamp may change a channel. Colour is most of what tells two pieces apart."""
    flare: float
    dark_in_glare: int
    """Below this level of 255 a thing would show. A pale card washes out sooner than an outlined piece."""


CARDS, PIECES = Tolerances(40, 1.22, 0.1, 140), Tolerances(26, 1.1, 0, 190)

# A cell in full view is bare.
MARKED = 0.012
"""With this much detail, a part of the art can prove that it is in sight."""
MOST_SPOILT_CORE, MOST_SPOILT_SQUARE, MOST_SPOILT_EDGE = 0.09, 0.3, 0.05
"""Shares of the pixels that no light explains."""
LIKELY_AGREEMENT, SURE_AGREEMENT = 0.6, 0.85
SURE_MISFIT = 0.2
CURLED_SCORE = 0.6

# A cell is bare under its neighbours' overhang and shade.
LEAST_CLEAR_MIDDLE, LEAST_CLEAR_SQUARE = 0.9, 0.6
LEAST_MARKS = 0.02
MARKS_SHOWN = (0.55, 1.8)
"""How strongly the board's drawing shows: 1 as drawn, and 0 under a plain sleeve."""
MARKS_AGREEMENT = 0.5
MOST_STRANGE_MARKS = 0.07
"""Detail in the middle that the board does not have, against the lightness."""

# Something of the cell's own colour stands on it.
LEAST_RELIEF, RELIEF_OVER_USUAL = 0.07, 3
"""Slopes of lightness across one cell; and against those of the other cells of its lightness."""
SUSPECT_RELIEF, NAMEABLE_RELIEF = 0.6, 1.3
"""Against the limit above, where it has a piece's outline and colour too."""

# Glare, in levels of 255.
BURNT, BURNT_SHARE = 220, 0.95

# A thing is worth comparing.
LEAST_GUESS, GUESS_BEHIND = 0.35, 0.18
LEAST_SCORE, SCORE_BEHIND = 0.6, 0.15
MOST_WRONG, WRONG_BEHIND = 0.3, 0.1
MOST_OFF_CENTRE = 0.4
"""In cells: a car half way between two squares stands on neither."""
SIZE_SLACK = (0.85, 1.17)

# A picture wins where two differ: its error, against the other's.
CLEARLY, RATHER, BARELY = 0.4, 0.7, 0.9
TINT_BEHIND, SAME_SHAPE = 1.12, 0.06
"""A photograph that needs this much more tinting cannot win against one whose score is this near."""

# A thing convinces.
BACK_GUESS, BACK_SCORE, BACK_WRONG = 0.7, 0.9, 0.03
"""So plainly a card's back that no face is tried."""
SCORE_OVER_BARE = 0.9
"""On a cell that is likely bare."""
CARD_SCORE, CARD_WRONG, CARD_AGREEMENT = 0.82, 0.22, 0.74
PHOTO_SCORE, PHOTO_GUESS_BEHIND = 0.9, 0.1
"""Below this score, a photographed card must have been compared with every face that looked as likely."""
SURE_PIECE_SCORE, SURE_PIECE_WRONG = 0.94, 0.02
PIECE_SCORE, PIECE_WRONG, PIECE_AGREEMENT = 0.78, 0.06, 0.65

# A photographed thing has its colour. These are factors, after the lamp and the shade are allowed for.
LIGHTNESS = (0.55, 2)
MOST_TINT, MOST_CARD_TINT = 1.2, 1.8
"""One channel against the mean; and, for a card with a picture, against any other."""
COLOUR_LEAD = 1.35
"""How much further off the next thing's colour must be."""

# A piece that is known by its outline and colour alone.
SOLID_SIZE = (0.65, 1.6)
"""Across, against its photograph."""
SOLID_OFF_CENTRE, SOLID_REACH = 0.3, 0.8
"""In cells, from the cell's centre: to its own centre, and to its furthest point."""
BEYOND_COLOUR, MOST_BEYOND = 0.1, 0.12
"""With so much of a ring round it in its own colour, and so far from the board's, it is a finger."""
SOLID_FULLNESS = 0.8
"""Its area against its hull's."""

# A card with nothing on its face.
BLANK_SPREAD = 0.16
"""How far any colour on it may be from its usual one, against its lightness."""
BLANK_SIZE = (0.7, 1.3)
SAME_SQUARE = 0.88
"""With this share of it on a plain square of the board, it may be that square."""
SUNLIT_LIGHTNESS, SUNLIT_TINT = 1.45, 1.8
"""How far a beam of sun can change such a square."""
BLANK_FULLNESS = 0.85
"""Its area against its rectangle's."""

# The cards say how the board lies.
MIRROR_LEAD, LEAST_MIRROR_PROOF = 1.1, 0.03
"""How much better the cards must fit in a mirror, where the board itself is the same in one."""
LEAST_UNCOVERED = 0.25
"""Of the landmarks of a board that is all cells, to measure the light on it."""
LEAST_DEALT = 0.5
"""With cards read on this share of the cells, a board that they hide is still where it was."""
SQUARE_ON, ASKEW = 15, 30
"""In degrees from its cell's sides."""
