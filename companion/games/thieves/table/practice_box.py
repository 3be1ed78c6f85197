"""A small box of enamel tiles, on which to practise teaching."""

from companion.art.picture import EditionArt, Picture, Thing, drawing, emoji
from companion.engine.edition import Card
from companion.games.practice_art import BRASS, IVORY, NAVY, WINE, lettering, old_map, planned_board, rect
from companion.games.spec import PracticeBox
from companion.games.thieves.words.phrases import CARD_EFFECTS, ROLES

_OBJECTS = (
    "fox", "owl", "rocket", "t-rex", "unicorn", "trophy", "sailboat", "soccer-ball", "rainbow",
    "telephone", "light-bulb", "artist-palette",
)  # fmt: skip
_PLAN = (
    "S...S",
    " . . ",
    ".....",
    " . . ",
    "S...S",
)


def practice_box() -> PracticeBox:
    board = planned_board(_PLAN, {"S": ROLES[1:]}, 44, (76, 60))
    police = {role.id: Card(role.phrase.picture, effect=role.id) for role in CARD_EFFECTS if role.id}
    cards = {**{name: Card(name) for name in _OBJECTS}, **police}
    faces = {name: Thing(_tile(card.picture, bool(card.effect))) for name, card in cards.items()}
    targets = {f"target-{name}": Thing(_wanted(name)) for name in _OBJECTS}
    things = {**faces, "down": Thing(_tile_back())}
    return PracticeBox(
        board,
        cards,
        EditionArt(old_map(board, ROLES), board.with_role(""), things, faces, targets, dealt=True),
    )


def _tile(picture: str, police: bool) -> Picture:
    studs = "".join(f'<circle cx="{x}" cy="{y}" r="1.5" fill="{BRASS}"/>' for x in (4, 40) for y in (4, 40))
    panel = f'<path d="M10 3h24l7 7v24l-7 7H10l-7-7V10z" fill="{IVORY}" stroke="{BRASS}"/>'
    ground = rect(0, 0, 44, 44, NAVY if police else WINE)
    return drawing(44, 44, ground + panel + studs + emoji(picture).placed(22, 22, 29))


def _tile_back() -> Picture:
    lozenges = "".join(
        f'<path d="M22 {22 - half}l{half} {half}-{half} {half}-{half}-{half}z" fill="{fill}"/>'
        for half, fill in ((20, BRASS), (14, NAVY), (7, IVORY))
    )
    return drawing(44, 44, rect(0, 0, 44, 44, NAVY) + lozenges)


def _wanted(picture: str) -> Picture:
    """A target: the object's picture, smaller, on an oblong poster."""
    frame = rect(0, 0, 48, 66, "#1d4d3a") + rect(3, 3, 42, 60, IVORY)
    return drawing(48, 66, frame + lettering(24, 14, 9, "? ? ?") + emoji(picture).placed(24, 38, 25))
