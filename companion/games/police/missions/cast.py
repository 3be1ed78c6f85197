"""Fred's friends, who speak only in the missions."""

from companion.games.wording import Character
from companion.speech.spoken import Blend, Timbre

OLIVE = Character(
    "octopus",
    "cast-olive",
    Timbre(0.9, en=Blend("bf_emma", "bf_emma"), fr=Blend("bf_emma ff_siwis", "bf_emma ff_siwis*2", 0.9)),
)
COCO = Character(
    "parrot",
    "cast-coco",
    Timbre(1.2, en=Blend("af_bella", "af_bella", 1.1), fr=Blend("if_sara", "if_sara ff_siwis*2", 1.05)),
)
