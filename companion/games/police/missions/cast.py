"""Fred's friends, who speak only in the missions."""

from companion.games.wording import Character
from companion.speech.spoken import Blend, Timbre

OLIVE = Character(
    "octopus",
    "cast-olive",
    Timbre(en=Blend("bf_emma", "bf_emma", 0.9), fr=Blend("bf_emma ff_siwis", "bf_emma ff_siwis", 0.92)),
)
COCO = Character(
    "parrot",
    "cast-coco",
    Timbre(en=Blend("af_bella", "af_jessica", 1), fr=Blend("if_sara ff_siwis", "if_sara ff_siwis")),
)
