"""Why a picture was not given a card's name."""

REASONS = {
    "empty-deck": "The deck has no cards yet.",
    "tiny-picture": "The picture is too small to hold a card.",
    "no-card": "Nothing in the picture looks like a card of this deck.",
    "hidden": "Too much of the card is under fingers or glare, or outside the picture.",
    "poor-fit": "The card is much like a taught one, but its drawing or its print differs.",
    "other-colour": "The card is drawn like a taught one, but its colours differ.",
    "other-fill": "The card is drawn like a taught one, but a shape has another shade or texture.",
    "two-alike": "The picture fits two taught cards about equally well.",
    "mirror-twin": "Two taught cards are each other's mirror image, and the camera could be a mirroring one.",
    "mirror-image": "The card is the mirror image of a taught one, and the cards before it were not.",
}
