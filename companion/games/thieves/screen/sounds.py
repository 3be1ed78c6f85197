"""The sound of each kind of news. Of news that comes together, the first here is heard."""

from collections.abc import Mapping

from companion.speech.effects import Effect

NEWS: Mapping[str, Effect] = {
    "stole": "thieves/theft",
    "police-pass": "siren",
    "police-swap": "siren",
    "police-asleep": "thieves/snore",
    "starts": "thieves/night",
    **dict.fromkeys(("turned", "drew", "passed", "returned"), "card"),
    "empty": "steps",
}
