"""The limits that accept or reject a place for the board."""

# A pose that a camera over a table can give.
LEAST_AREA, MOST_AREA = 0.01, 20
"""Of the picture's."""
MOST_SQUASH = 4
"""The best seen side of the board against the worst, in pixels to the millimetre."""
MOST_SLIDE = 0.25
"""In cells: how far a sheet, or a part of a photograph, may lie from its place."""

# Landmarks.
LANDMARK_LIKENESS = 0.72
FEWEST_LANDMARKS = 5
LEAST_IN_PLACE = 0.2
"""Of all the landmarks that nothing usually covers."""
LEAST_IN_AGREEMENT = 0.6
"""Of those that were seen."""
SURE_FROM_LAST, SURE_FROM_MARKERS = 0.7, 0.5
"""With this share in place, the search for a board with markers ends."""

# The whole art laid over the picture, for a board with no markers. A perfect likeness is 1.
WORTH_SETTLING = 0.15
LEAST_LIKENESS = 0.3
SURE_LIKENESS = 0.45
RIVAL = 0.85
"""Another place that is this alike at a glance, against the best, is looked at closely."""
SAME_PLACE = 0.93
"""Another place of repeating art that is this alike, against the best, leaves the place open."""
SAME_AT_A_GLANCE = 0.95
"""A board keeps the way that it last lay, while that is this alike against the best way."""
LEAST_LEAD, DIFFERENCE_SHOWN = 0.007, 0.12
"""A board seen for the first time is upright and in no mirror, unless another way is better by this much,
and by this share of what tells the two apart in the art."""
