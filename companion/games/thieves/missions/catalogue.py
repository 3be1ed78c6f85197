"""The missions. A new one is one more entry: its plan, its title, its opening and its two endings."""

from companion.games.missions import Mission
from companion.games.thieves.missions.plan import Plan, Size
from companion.games.thieves.words.phrases import CHIEF
from companion.games.wording import Character, Phrase
from companion.speech.spoken import Blend, Timbre
from companion.words import N_

WATCHMAN = Character(
    "watchman",
    "cast-watchman",
    Timbre(en=Blend("bm_george", "bm_george", 1), fr=Blend("bm_george", "bm_george ff_siwis")),
)


def _chief(picture: str, text: str) -> Phrase:
    return Phrase(picture, text, CHIEF)


_ENTRIES = (
    (
        Plan(town=Size(3, 15), lane=Size(4, 12)),
        Phrase("crescent-moon", N_("The first night")),
        (
            _chief(
                "busts-in-silhouette",
                N_("Good evening, my little thieves! Tonight we are one gang. We all win together."),
            ),
            _chief("eyes", N_("Turn the cards on your way, and tell each other where things are!")),
            _chief("money-bag", N_("I will call out what I want. Fill my sack before the sun comes up!")),
        ),
        _chief("money-bag", N_("The sack is full! You are a real gang now.")),
        _chief("sun", N_("The sun was quicker this time. For a first night, that was good work!")),
    ),
    (
        Plan(town=Size(8, 26), lane=Size(7, 13), sandman=True),
        Phrase("man-mage", N_("The sandman")),
        (
            _chief("scroll", N_("My list is long tonight. Luckily, my old friend the sandman is in town.")),
            _chief(
                "man-mage",
                N_(
                    "Bring him what he likes before he leaves, and he sends the town back to sleep. The night"
                    " grows longer!"
                ),
            ),
        ),
        _chief("man-mage", N_("The sack is full, and the whole town is still snoring!")),
        _chief("sun", N_("The sandman has run out of sand. He will bring more next time!")),
    ),
    (
        Plan(town=Size(9, 35), lane=Size(7, 20), watchman=True),
        Phrase("cast-watchman", N_("The watchman")),
        (
            Phrase(
                "cast-watchman",
                N_("I am the night watchman! I hear everything. When I am not napping."),
                WATCHMAN,
            ),
            _chief(
                "police-officer",
                N_("A police card makes a noise, and he walks towards it. Watch him on the screen."),
            ),
            _chief(
                "hourglass-not-done",
                N_("Keep out of his way! If he meets one of you, we all have to hide, and we lose time."),
            ),
        ),
        Phrase("cast-watchman", N_("What? Everything is gone? But I only closed one eye!"), WATCHMAN),
        _chief("sun", N_("Morning already! But you made that watchman run all night.")),
    ),
    (
        Plan(town=Size(10, 25), lane=Size(9, 15), riddles=True),
        Phrase("red-question-mark", N_("The riddles")),
        (
            _chief(
                "cloud-with-rain",
                N_("Oh no! My list fell in a puddle, and I cannot read the words any more."),
            ),
            _chief(
                "red-question-mark",
                N_("I will give you a riddle, or a peep through the keyhole. Guess together!"),
            ),
        ),
        _chief("brain", N_("You guessed them all! What a clever gang.")),
        _chief("sun", N_("Here is the sun. My riddles were tricky, and you thought hard!")),
    ),
    (
        Plan(town=Size(4, 28), lane=Size(7, 19), heavy=True, two=1.25),
        Phrase("person-lifting-weights", N_("Solid gold")),
        (
            _chief(
                "coin",
                N_(
                    "Tonight, everything that I want is made of solid gold. It is far too heavy for one "
                    "thief!"
                ),
            ),
            _chief(
                "people-hugging",
                N_(
                    "One of you waits close by, two steps away at most. Another turns the card, and you lift "
                    "together!"
                ),
            ),
        ),
        _chief("coin", N_("All that gold! Nobody could have carried it alone.")),
        _chief("sun", N_("The sun is up, and our arms are tired. You helped each other well!")),
    ),
    (
        Plan(town=Size(9, 31), lane=Size(8, 19), blackout=True, watchman=True),
        Phrase("flashlight", N_("The blackout")),
        (
            _chief(
                "electric-plug",
                N_(
                    "Who turned out the lights? I will show each thing once, and then it goes dark. Remember "
                    "my list!"
                ),
            ),
            _chief(
                "flashlight",
                N_("If you forget, touch the torch. But that costs us a turn. And the watchman is about!"),
            ),
        ),
        _chief("light-bulb", N_("A full sack, in the pitch dark! You have eyes like cats.")),
        _chief("sun", N_("At last some light! Oh, it is the sun. You were brave in the dark.")),
    ),
    (
        Plan(town=Size(10, 34), lane=Size(8, 19), watchman=True, dog=True),
        Phrase("dog", N_("The watchman’s dog")),
        (
            Phrase(
                "dog",
                N_("Meet Sausage, my new dog! He can smell a thief from the other end of town."),
                WATCHMAN,
            ),
            _chief(
                "paw-prints",
                N_("He runs after the last thief who stole. If he catches up, he barks, and we lose time."),
            ),
            _chief(
                "dog-face",
                N_("To save a friend, steal something yourself. Then he will follow you instead!"),
            ),
        ),
        Phrase("dog", N_("Sausage! Stop wagging your tail! They have taken everything!"), WATCHMAN),
        _chief("sun", N_("It is morning, and Sausage is worn out. I think he only wanted to play!")),
    ),
    (
        Plan(
            town=Size(10, 41),
            lane=Size(9, 22),
            watchman=True,
            dog=True,
            sandman=True,
            prize=True,
            two=0.9,
            four=1.15,
        ),
        Phrase("gem-stone", N_("The great night")),
        (
            _chief("sparkles", N_("This is the great night, my little thieves. The sandman is with us.")),
            Phrase("cast-watchman", N_("This time, Sausage and I will not sleep a wink!"), WATCHMAN),
            _chief(
                "gem-stone",
                N_("Fill the sack. Then I will name the treasure of my dreams. It takes two to lift it!"),
            ),
        ),
        _chief("crown", N_("The treasure is ours! You are the greatest gang of all time.")),
        _chief("sun", N_("The treasure can wait one more night. I am proud of my gang!")),
    ),
)
PLANS = {number: entry[0] for number, entry in enumerate(_ENTRIES, 1)}
MISSIONS = tuple(Mission(number, *entry[1:]) for number, entry in enumerate(_ENTRIES, 1))
