"""What a game has told the whole table, less what the table is meant to remember by itself."""

from typing import Any

from companion.play.referee import Referee


def public_log(referee: Referee) -> list[dict[str, Any]]:
    """The start, and then each event that stands.

    It is made from the public views alone, because an event's value can be secret, and so can an undone one.
    """
    withheld = referee.game.to_remember
    return [
        {
            "n": number,
            "event": kind,
            "by": by,
            "news": [
                {"kind": note.kind, "seat": note.seat}
                | {name: value for name, value in note.details.items() if name not in withheld}
                for note in view.news
            ],
            "asks": view.question and {"kind": view.question.kind, "seat": view.question.seat},
        }
        for number, ((kind, by), view) in enumerate(
            zip([(None, None), *referee.kinds()], referee.history(), strict=True)
        )
    ]
