"""Why a picture was not given a card's name."""

REASONS = {
    "empty-deck": "The deck has no cards yet.",
    "tiny-picture": "The picture is too small to hold a card.",
    "no-card": "Nothing in the picture looks like a card of this deck.",
    "hidden": "Too much of the card is under fingers or glare, or outside the picture.",
    "poor-fit": "The card is much like a taught one, but its drawing or its print differs.",
    "other-colour": "The card is drawn like a taught one, but its colours or its shading differ.",
    "two-alike": "The picture fits two taught cards about equally well.",
}
