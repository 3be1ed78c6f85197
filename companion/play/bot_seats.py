"""The seats that the app plays."""

from companion.engine.events import ROLL, STAND_IN, Event, Question
from companion.engine.match import Match
from companion.engine.rules import Setup
from companion.games.spec import Game


class BotSeats:
    """Each bot has seen its own seat's views of the events that stand, so an undo needs new bots."""

    def __init__(self, game: Game, setup: Setup, match: Match) -> None:
        self._match = match
        self._bots = {
            seat: game.bot(
                "medium" if player.bot == STAND_IN else player.bot, setup, seat, match.random_for_bot(seat)
            )
            for seat, player in enumerate(setup.players)
            if player.bot and setup.edition.board  # with no map a bot cannot choose its way
        }
        for seat, bot in self._bots.items():
            for view in match.views(seat):
                bot.observe(view)

    def __contains__(self, seat: int | None) -> bool:
        return seat in self._bots

    def observe(self) -> None:
        for seat, bot in self._bots.items():
            bot.observe(self._match.view(seat))

    def choose(self, seat: int, question: Question) -> Event | None:
        """None stands for a roll of the app's die."""
        if all(answer.kind == ROLL for answer in question.answers):
            return None
        choice = self._bots[seat].choose(self._match.view(seat))
        return None if choice.kind == ROLL else choice
