"""What the entry point names."""

from pathlib import Path

from companion.games.problems import NO_EFFECT, TO_MARK, UNREACHABLE, Problem, check_cards
from companion.games.spec import CELL, Game
from companion.games.wording import Phrase, Phrases, Role, Step
from companion.words import N_
from leap_frog.art import art
from leap_frog.pieces import PondFollower, PondPresenter, PondTabletop
from leap_frog.rules import Leapfrog, track


def check(edition):
    yield from check_cards(edition)
    for name, card in edition.cards.items():
        if card.effect not in ("again", "rest"):
            yield Problem(f"cards/{name}/effect", "must be 'again' or 'rest'", NO_EFFECT)
    if edition.board is None:
        yield Problem("cells", "is missing", N_("Trace the pond."))
    elif not (pads := track(edition.board)):
        yield Problem("cells", "has no start", TO_MARK, role=("start", ""))
    else:
        for name in sorted(edition.board.cells.keys() - pads):
            yield Problem(f"cells/{name}", "cannot be reached", UNREACHABLE)


GAME = Game(
    id="leap-frog",
    folder=Path(__file__).parent,
    title=Phrase("frog", N_("Leapfrog")),
    rules=Leapfrog,
    art=art,
    check=check,
    follower=PondFollower,
    tabletop=PondTabletop,
    presenter=PondPresenter,
    answered_by={"hop": CELL},
    phrases=Phrases(
        questions={
            "roll": Phrase("game-die", N_("{player}, your roll!")),
            "hop": Phrase("frog", N_("{player}, hop to your pad.")),
            "weather": Phrase("rainbow", N_("Draw a weather card.")),
            "end": Phrase("chequered-flag", N_("Nice hop! End your turn.")),
        },
        notes={
            "again": Phrase("sun", N_("Sunshine: play again!")),
            "rest": Phrase("cloud", N_("A cloud: have a rest.")),
        },
        how_to=(
            Step(
                "game-die",
                N_("Roll, and hop that many free pads."),
                ":game-die > @one-way+red @weather @one-way",
            ),
            Step("rainbow", N_("On a rainbow, draw a card. Sunshine plays again."), "@weather > #again"),
            Step("trophy", N_("The first to reach the flag wins."), "red > :chequered-flag :trophy"),
        ),
    ),
    roles=(
        Role("", "", Phrase("green-circle", N_("A plain pad"))),
        Role("start", "", Phrase("right-arrow", N_("The first pad"))),
        Role("weather", "", Phrase("rainbow", N_("A rainbow pad"))),
    ),
    effects=(
        Role("again", "", Phrase("sun", N_("Sunshine: play again!"))),
        Role("rest", "", Phrase("cloud", N_("A cloud: have a rest."))),
    ),
)
