"""What can be heard of a night. Of news that comes together, the first here is heard."""

from collections.abc import Mapping

from companion.games.thieves.screen import sounds as rulebook
from companion.speech.effects import Effect

AFTER_A_THEFT: Mapping[str, Effect] = {
    "dawn": "thieves/rooster",
    "spotted": "thieves/whistle",
    "dog-barks": "thieves/bark",
    "sandman": "thieves/sandman",
    "creak": "thieves/creak",
    "dog-scent": "thieves/dog",
}
"""A theft can bring these about. The first of them then follows its sound."""

NEWS: Mapping[str, Effect] = {
    "stole": rulebook.NEWS["stole"],
    **AFTER_A_THEFT,
    "watchman-near": "thieves/near-miss",
    "dog-near": "thieves/near-miss",
    "too-heavy": "thieves/too-heavy",
    "police-noise": "siren",
    "torch": "thieves/torch",
    "ordered": "thieves/order",
    "watchman-walks": "thieves/watchman",
    "watchman-stops": "thieves/watchman",
    "dog-runs": "thieves/dog",
    **{kind: rulebook.NEWS[kind] for kind in ("police-asleep", "starts", "turned", "empty")},
}
