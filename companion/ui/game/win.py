"""The end of a game, won or lost: the finale, a kind word for each, and what to play next."""

from functools import partial
from typing import Any

from companion.art import highlights
from companion.art.palette import LEAF, PAPER
from companion.art.picture import Picture
from companion.engine.events import Note
from companion.engine.rules import Undo
from companion.games.inputs import GoBack
from companion.games.missions import LONGER, Mission
from companion.games.snapshot import Line
from companion.play.album import offers_more_time
from companion.play.seats import from_the_start
from companion.ui import routes
from companion.ui.game import routes as game_routes
from companion.ui.game.correct import take_back
from companion.ui.game.highlight import HighlightFilm
from companion.ui.game.leaving import leave_game
from companion.ui.game.story import story_book
from companion.ui.screen import Context, Screen
from companion.ui.theme import DUSK, portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.film import Film
from companion.ui.widgets.layout import Plate, along, column, row, sized, weighted
from companion.ui.widgets.rewards import rewards
from companion.ui.widgets.text import Text
from companion.words import _


class WinScreen(Screen):
    name = "win"
    poll_every = 0.5

    def __init__(self, context: Context, route: game_routes.Win) -> None:
        super().__init__(context, route)
        self._running, self._presenter = route.running, route.running.presenter
        self._turn, self._setup = self._presenter.turn, self._presenter.setup
        assert self._presenter.outcome
        self._outcome = self._presenter.outcome
        self.devices.bedtime.game_ended()
        self._had_last_word = False
        self._confetti: HighlightFilm | None = None

    def build(self) -> list[Any]:
        self._film = Film(self._presenter.finale())
        cheer, is_mission = self._running.phrasebook.cheer(self._outcome), bool(self._setup.mission)
        headline = sized(
            row(sized(Art(self._speaker()), 84), Text(cheer, 28 if is_mission else 40)), height=84
        )
        edge = self._presenter.colour(self._outcome.winner)
        page = Plate(self._film, headline, colour=PAPER, edge=edge, vertical=True, gap=0, pad=10)
        if praise := [self._kind_word(seat, line) for seat, line in self._running.snapshot.praise]:
            page = along(weighted(page, 1.5 if is_mission else 1.25), column(*praise, gap=4))
        tools, ways = self._tools(), self._ways_on()
        if portrait():
            return [page, sized(row(*tools), height=60), sized(row(*ways), height=68)]
        return [page, sized(row(*tools, *ways), height=72)]

    def enter(self) -> None:
        if not self.launch.fast:
            self._film.play()
            if self._outcome.won and self._confetti is None:
                self._confetti = HighlightFilm(highlights.win(), self).start()

    def leave(self) -> None:
        self._film.stop()
        if self._confetti:
            self._confetti.stop()

    def poll(self) -> None:
        """What comes next is said once the kind words are over."""
        if not (self._had_last_word or self.devices.voice.busy):
            self._had_last_word = True
            if self.devices.bedtime.has_come:
                self.devices.say(_("That was our last game. Good night!"))
            elif self._offers_more_time:
                phrasebook = self._running.phrasebook
                self.devices.say(phrasebook.worded(phrasebook.clock.longer, Note("longer")).text)

    @property
    def _offers_more_time(self) -> bool:
        setup, game = self._setup, self._running.game
        can_be_longer = LONGER in game.options and not setup.options.get(LONGER) and not self._outcome.won
        return can_be_longer and offers_more_time(self.devices.family, game.id, setup.mission)

    def _speaker(self) -> Picture:
        """Whoever has the last word."""
        phrasebook, won = self._running.phrasebook, self._outcome.won
        line = Line("ending", "", "")
        if mission := phrasebook.mission:
            line = phrasebook.worded(mission.won if won else mission.lost, Note("ending"))
        return self._presenter.speaker(line, "glad" if won else "sorry")

    def _tools(self) -> list[Any]:
        navigator, running = self.navigator, self._running
        whose = self._setup.players[self._outcome.winner or 0]
        story = Button("story", lambda: navigator.open(story_book(running)), "open-book", _("Our story"))
        last_game = partial(navigator.as_parent, self._one_last_game, _("One last game"))
        return [
            square("home", partial(leave_game, navigator, running), "house"),
            square("album", navigator.link(routes.Album(whose)), "framed-picture"),
            square("undo", self._undo, "undo") if self._turn.undo is not Undo.NEVER else None,
            square("last-game", last_game, "sleeping-face"),
            weighted(story, 0.85) if running.game.story else None,
        ]

    def _ways_on(self) -> list[Any]:
        """The green one is what the table most likely wants."""
        way, number = partial(Button, colour=LEAF, points=22), self._setup.mission
        if self.devices.bedtime.has_come:
            return [way("good-night", self._good_night, "crescent-moon", _("Good night!")).centred()]
        again = partial(self._play, number, **self._setup.options)
        following = next((one for one in self._running.game.missions if one.number == number + 1), None)
        if number and following and self._outcome.won:
            words = _("Mission {number}").format(number=following.number)
            best = way("next-mission", partial(self._go_on_to, following), "next", words)
        elif self._offers_more_time:
            best = way("more-time", partial(again, **{LONGER: True}), "hourglass-not-done", _("More time"))
        else:
            return [way("rematch", again, "again", _("Play again")).centred()]
        return [square("rematch", again, "again"), best]

    def _kind_word(self, seat: int, line: Line) -> Plate:
        who, words = sized(Art(self._presenter.badge(seat)), 44), Text(line.text, 20, left=True)
        earned = rewards(self.devices.family, self._running.id, self._setup.players[seat].token)
        if len(self._turn.view.playing) > 4:  # the plates are too low for two rows
            return Plate(who, words, earned and sized(earned, 72), colour=DUSK, gap=4, pad=4)
        return Plate(weighted(row(who, words), 1.2), earned, colour=DUSK, vertical=True, gap=2, pad=5)

    def _undo(self) -> None:
        self.navigator.back()
        take_back(self.navigator, self._running, GoBack(self._turn.revision))

    def _go_on_to(self, mission: Mission) -> None:
        if lack := mission.lacks(self._setup.edition):
            self.navigator.open(routes.Message("world-map", _(lack)))
        else:
            self._play(
                mission.number, **{rule: on for rule, on in self._setup.options.items() if rule != LONGER}
            )

    def _play(self, mission: int, /, **options: bool) -> None:
        """With those who are still here. A mission that was just played needs no opening scene."""
        players = tuple(from_the_start(self._setup.players[seat]) for seat in self._turn.view.playing)
        setup = self._setup._replace(players=players, options=options, mission=mission)
        family, game = self.devices.family, self._running.game
        if mission != self._setup.mission:  # for Play again, on the home screen
            family.remember(game.id, family.lineup(game.id)._replace(mission=mission))
            self.devices.remember_family()
        leave_game(self.navigator, self._running, routes.Start(setup, opening=mission != self._setup.mission))

    def _one_last_game(self) -> None:
        self.devices.bedtime.one_last_game()
        self.devices.say(_("One last game, and then it is time for bed."))
        self.refresh()

    def _good_night(self) -> None:
        """A laptop is not ours to shut down."""
        asleep = routes.Message("sleeping-face", _("Good night!"))
        leave_game(self.navigator, self._running, asleep if self.launch.mock_pins else routes.GoodNight())
