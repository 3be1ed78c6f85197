"""Setting a table in a line, and playing on it."""

from dataclasses import replace
from random import Random

from companion.engine.board import Board, Cell
from companion.engine.edition import Card
from companion.engine.errors import Refused
from companion.engine.events import END, JOIN, LEAVE, TOKENS, Event, Player
from companion.engine.match import Match
from companion.engine.rules import Setup
from companion.games import game_for
from companion.games.thieves.game import GAME
from companion.games.thieves.rules.view import MOVED, STOP
from companion.storage.edition_files import read_edition

TOWN = read_edition(GAME.bundled)
NO_MAP = replace(TOWN, board=None)
HANDS = ("teapot key crown", "ring clock umbrella", "guitar drum trumpet", "teddy cheese kite")
OTHERS = ("bicycle", "car", "plane", "rocket", "train", "boat")


def small_box(*streets, police=2, spare=0):
    """A box whose streets are strings of one-letter cells. Digits are corner spaces.

    The streets go on from their last cell into a long lane, so that there is room for every card.
    """
    cards = {name: TOWN.cards[name] for name in (*" ".join(HANDS).split(), *OTHERS)}
    cards |= {effect: Card(effect=effect, copies=police) for effect in ("pass", "swap")}
    named = {cell for street in streets for cell in street if not cell.isdigit()}
    room = sum(card.copies for card in cards.values()) + spare - len(named)
    links = {}
    for street in (*streets, (streets[-1][-1], *(f"lane{number}" for number in range(room)))):
        for cell, after in zip(street, (*street[1:], None), strict=True):
            links.setdefault(cell, []).extend([after] if after else [])
    cells = {
        name: Cell(0, 0, role="start" if name.isdigit() else "", both=tuple(both))
        for name, both in sorted(links.items())
    }
    return replace(TOWN, cards=cards, board=Board(500, 500, 42, cells))


STREET = small_box("1abcdefgh", "2a", "hi")
"""Both corners open on one straight street."""
FORK = small_box("1abcdefg", "2a", "bxyzw", "gh")
"""At `b`, the street `xyzw` branches off to a dead end."""
LOOPS = small_box("1abcdefa", "2d", "cghijkc", "elmnopj", "pqrstuvl", spare=2)


def setup_for(edition=TOWN, players=2, rules=(), helps=()):
    levels = (*helps, *["none"] * players)
    seats = tuple(Player(token, help=level) for token, level in zip(TOKENS[:players], levels, strict=False))
    return Setup(edition, seats, dict.fromkeys(rules, True))


class Table:
    """A game whose seats hold `HANDS`, with seat 0 about to roll."""

    def __init__(self, edition=STREET, players=2, rules=(), helps=(), first=0):
        self.setup = setup_for(edition, players, rules, helps)
        self.match = Match(GAME.rules(self.setup), seed=1)
        self.play("first", first)
        for hand in HANDS[:players]:
            for card in hand.split():
                self.play("target", card)

    @property
    def view(self):
        return self.match.view()

    @property
    def asked(self):
        return self.match.question.kind, self.match.question.seat

    @property
    def answers(self):
        """Their values, and a route as a string."""
        values = (answer.value for answer in self.match.question.answers)
        return {"".join(value) if isinstance(value, tuple) else value for value in values}

    def play(self, kind, value=None):
        self.match.play(Event(kind, value))
        return self

    def roll(self, die, route=""):
        self.play("roll", die)
        return self.go(route) if route else self

    def go(self, cells):
        return self.play("route", tuple(cells))

    def turn(self, cards):
        for card in cards.split():
            self.play("card", card)
        return self

    def end(self):
        self.match.play(END)
        return self

    def targets(self, seat):
        return " ".join(card or "-" for card in self.view.targets[seat])


def bots_play(setup, seed, level="random"):
    """Yields the match at the start and after each event, until the game is over."""
    game, rng = game_for(setup), Random(seed)
    match = Match.of(game.rules, setup, seed)
    tabletop = game.tabletop(setup, rng, match.views())
    bots = [game.bot(level, setup, seat, rng) for seat in range(len(setup.players))]
    yield match
    while question := match.question:
        if match.chance_source:
            match.draw()
        else:
            view = match.view(question.seat)
            match.play(tabletop.answer(view) or bots[question.seat].choose(view))
        for seat, bot in enumerate(bots):
            bot.observe(match.view(seat))
        yield match


def wander(setup, seed):
    """Every state of a game that takes routes in all the ways allowed, and in which players come and go."""
    rules, rng = game_for(setup).rules(setup), Random(seed)
    state = rules.start()
    tabletop = GAME.tabletop(setup, rng, [rules.view(state)])
    waiting = [seat for seat, player in enumerate(setup.players) if player.late]
    for _event in range(30_000):
        view = rules.view(state)
        if view.question is None:
            yield state, None
            return
        event = tabletop.answer(view) or rng.choice(view.question.answers)
        if waiting and view.question.kind == "end" and rng.random() < 0.3:
            event = Event(JOIN, waiting.pop())
        elif len(view.playing) > 2 and rng.random() < 0.01:
            event = Event(LEAVE, rng.choice(view.playing))
        elif MOVED in view.question.answers and rng.random() < 0.01:
            event = MOVED
        elif event.kind == "route":
            cards = [cell for cell in event.value if cell not in view.emptied]
            seen = [Event("reach", cards[0]), Event("reach", tuple(cards[2::-1]))] if cards else [STOP]
            event = rng.choice([event, Event("route", event.value[:1]), *seen])
        yield state, event
        state = rules.apply(state, event)
    raise AssertionError("the game did not end")


def refusal(move, *arguments):
    """Why the move is refused, or None if it is not."""
    try:
        move(*arguments)
    except Refused as refused:
        return refused.reason
    return None
