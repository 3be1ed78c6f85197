"""The limits that accept or reject the reading of a card.

A likeness is a correlation, up to 1. A distance is the worst difference from a face, as a share of what the
deck forgives: over 1, it is another card.
"""

import numpy as np

SMALLEST_PICTURE = 16
"""In pixels, on the shorter side."""

LEAST_LIKENESS = 0.58
"""A face that fits worse is not compared."""
CARD_LIKE = 0.76
"""A face that fits better shows where a card is, even one that cannot be named."""
MOST_UNLIKE = 0.22
"""How far the likeness of all the lines that can be seen may fall short of 1."""
MOST_HIDDEN = 0.3
"""The share of a card, or of its print, that may be covered."""
LEAST_HIDDEN = 0.01
"""Less is as good as nothing."""

LOOSEST = np.array([0.42, 0.65, 0.25, 0.55, 1.3, 0.28, 0.62, 0.18], np.float32)
"""For lines, tone, hue, fine print, cast, shade, texture and marks. No deck forgives more."""
WHILE_TEACHING = np.array([0.3, 0.15, 0.16, 0.28, 0.7, 0.25, 0.5, 0.18], np.float32)
"""The same for a deck that is still being taught, and so cannot know how alike its next card will be."""
CRISP_LIKENESS, MARKS_EASED = 0.95, 1.3
"""A picture that fits worse all over is soft, and makes marks of its own. They count up to this much less."""
WRONG_COST = 2.5
"""How many unsure answers a wrong one is worth, when a deck tightens its own limits."""

CLEAR_DISTANCE = 0.7
"""Within this, no other face need be compared but the card's twins."""
TWIN_DISTANCE = 1.3
"""Two taught cards within this of each other are twins: a picture could pass for both."""
BEATEN_DISTANCE, BEATEN_RATIO, BEATEN_GAP = 1.2, 1.6, 0.5
"""A rival is out when it is beyond the distance and that many times the best's, or behind by the gap."""
LEAST_LEAD = 0.3
"""Otherwise, by how much the best must fit better at some place where the two faces part."""
