"""Fred's friends, who speak only in the missions."""

from companion.games.wording import Character
from companion.speech.spoken import Timbre

OLIVE = Character("octopus", "cast-olive", Timbre(0.82))
COCO = Character("parrot", "cast-coco", Timbre(1.45))
