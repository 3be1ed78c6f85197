"""The missions. Saved games replay by their tricks and clocks, so a released mission's must never change."""

from companion.games.police.missions.case import Case, Page
from companion.games.police.missions.cast import COCO, OLIVE
from companion.games.police.missions.view import Trick
from companion.games.police.words.cast import FRED, HEADQUARTERS
from companion.games.wording import Phrase
from companion.words import N_

CASES = {
    1: Case(
        Phrase("door", N_("Knock, knock, Fred!")),
        (Trick(),) * 3,
        (21, 40),
        (
            Page(
                FRED,
                "fred money-bag > locomotive",
                N_("I am Fred the Eel! I took the town’s gold, and tonight I leave by train!"),
            ),
            Page(
                HEADQUARTERS,
                "ear > kind-church",
                N_("Listen! Fred is a noisy hider. If bells ring, he is in a church."),
            ),
            Page(
                HEADQUARTERS,
                "police-car > door money-bag",
                N_("Drive to a door, and knock. Together, get every sack back before the train goes!"),
            ),
        ),
        N_("Fred is caught, and the gold is back!"),
        N_("Fred got on the train. He will be back!"),
    ),
    2: Case(
        Phrase("footprints", N_("Fred’s new boots")),
        (Trick(runs_every=5),) * 3,
        (21, 39),
        (
            Page(
                FRED,
                "fred hiking-boot dashing-away",
                N_("I am out again, and I have stolen some boots! Now I shall never sit still."),
            ),
            Page(
                HEADQUARTERS,
                "kind-church footprints kind-cafe",
                N_("Fred runs to a building near by, but his boots are muddy. Follow the footprints!"),
            ),
        ),
        N_("An eel in boots cannot get far!"),
        N_("Fred ran all the way to the train!"),
    ),
    3: Case(
        Phrase("people-hugging", N_("The back door")),
        (Trick(back_door=True),) * 2,
        (18, 36),
        (
            Page(
                FRED,
                "police-car door fred dashing-away",
                N_("Knock all you like! If you come alone, I slip out by the back door."),
            ),
            Page(
                HEADQUARTERS,
                "police-car door fred police-car",
                N_("It takes two! One car waits close by, on a blue dot. Then the other one knocks."),
            ),
        ),
        N_("One in front, one behind: got him!"),
        N_("Fred slipped away to the station!"),
    ),
    4: Case(
        Phrase("kick-scooter", N_("The scooter")),
        (Trick(runs_every=4, scooter=True),) * 3,
        (22, 37),
        (
            Page(
                FRED,
                "fred kick-scooter dashing-away",
                N_("Out of my way! With my scooter, I cross the whole town in a flash!"),
            ),
            Page(
                HEADQUARTERS,
                "kick-scooter collision city-roadblock",
                N_("Instead of rolling, put the roadblock close to his hideout. Then he cannot leave!"),
            ),
            Page(
                HEADQUARTERS,
                "police-car > city-roadblock door",
                N_("Police cars may drive past it. One of you blocks, and another knocks!"),
            ),
        ),
        N_("End of the road for the scooter!"),
        N_("Fred scooted onto the train!"),
    ),
    5: Case(
        Phrase("cast-olive", N_("Olive the Octopus")),
        (Trick(octopus=True),) * 2,
        (16, 34),
        (
            Page(
                OLIVE,
                "cast-olive key locked fred",
                N_("I am Olive. I have locked Fred in, nice and safe. And I am hiding with the key!"),
            ),
            Page(
                HEADQUARTERS,
                "cast-olive > key > fred",
                N_("Two hideouts, so split up! Find Olive and her key first, and then Fred."),
            ),
        ),
        N_("Fred is caught, and Olive needs four pairs of handcuffs!"),
        N_("Olive waves goodbye with all eight arms!"),
    ),
    6: Case(
        Phrase("cloud", N_("Thick fog")),
        (Trick(fog=True),) * 3,
        (16, 36),
        (
            Page(FRED, "cloud fred cloud", N_("What lovely fog! From far away, you will not hear a thing.")),
            Page(
                HEADQUARTERS,
                "police-car ear > snowflake fire",
                N_("Spread out! Wherever you stop, you listen. Cold, he is far. Hot, he is very close!"),
            ),
        ),
        N_("The fog lifts, and Fred is behind bars!"),
        N_("The train vanished in the fog, with Fred!"),
    ),
    7: Case(
        Phrase("cast-coco", N_("Coco the Parrot")),
        (Trick(runs_every=11, parrot=True),) * 3,
        (16, 30),
        (
            Page(
                COCO,
                "cast-coco speaker-high-volume",
                N_("Hello! Coco can make any noise. Coco helps Fred!"),
            ),
            Page(
                HEADQUARTERS,
                "hideout-church-red white-question-mark hideout-cafe-red",
                N_("Two sounds, two buildings of one colour. One hides Fred, and the other only Coco."),
            ),
            Page(
                HEADQUARTERS,
                "cast-coco > fred",
                N_("Send a car to each. And remember: a parrot cannot keep a secret!"),
            ),
        ),
        N_("Fred is caught! Coco tells the whole town."),
        N_("Fred has gone, and Coco whistles like the train!"),
    ),
    8: Case(
        Phrase("crescent-moon", N_("The last night")),
        (Trick(fog=True), Trick(parrot=True), Trick(runs_every=5, back_door=True)),
        (18, 36),
        (
            Page(
                FRED,
                "cloud cast-coco hiking-boot",
                N_("This is my greatest night! For every sack, I have a different trick."),
            ),
            Page(
                HEADQUARTERS,
                "police-car fred police-car",
                N_("For the last sack he will run, and it will take two to corner him. I believe in you!"),
            ),
        ),
        N_("Caught for good! You are the best police in the world."),
        N_("Fred is on the night train. But this is not over!"),
    ),
}
