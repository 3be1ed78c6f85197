"""The rules in a child's words: one at a time in a first game, and all together in the picture guide."""

from companion.games.wording import Phrase, Step
from companion.words import N_

LESSONS = {
    "starts": Phrase(
        "city-weasel", N_("Fred is hiding in the town. First drive to the Weasel: he knows where.")
    ),
    "move": Phrase(
        "police-car", N_("Drive as many squares as the die shows. Follow the arrows, and never turn round.")
    ),
    "stop": Phrase(
        "police-car", N_("Drive as many squares as the die shows. Tell me if you stop on a special square.")
    ),
    "stopped-short": Phrase(
        "stop-sign", N_("When a car or a roadblock is in the way, you stop just before it.")
    ),
    "radio": Phrase("city-radio", N_("On a radio square you draw a card, and do what it says at once.")),
    "sent": Phrase("round-pushpin", N_("When the radio sends you somewhere, your car goes straight there.")),
    "kept": Phrase(
        "woman-police-officer", N_("Keep reinforcements. They give you more rolls to catch Fred.")
    ),
    "depot": Phrase("city-roadblock", N_("At a depot you may take one roadblock, to slow a rival later.")),
    "took": Phrase("city-roadblock", N_("On a later turn you may place your roadblock instead of rolling.")),
    "placed": Phrase("city-roadblock", N_("Nobody can pass a roadblock until the radio calls it back.")),
    "shut-in": Phrase("left-arrow", N_("Shut in a one-way street, you may back out one square a turn.")),
    "look": Phrase(
        "shushing-face",
        N_("The Weasel shows you a building and a colour. That is Fred's hideout. Keep it secret!"),
    ),
    "looked": Phrase("door", N_("Now drive to the door of Fred's hideout, and stop right on it.")),
    "clue": Phrase(
        "magnifying-glass-tilted-left", N_("It takes two clues to find Fred: a building and a colour.")
    ),
    "fred-moved": Phrase("city-fred", N_("When Fred moves, the old secret is no good any more.")),
    "fred-found": Phrase(
        "city-fred", N_("When everyone knows the hideout, Fred goes on the board. Race to his door!")
    ),
    "arrest": Phrase("door", N_("At Fred's door, pick a number and roll. The same number catches him!")),
    "missed": Phrase("dashing-away", N_("After a miss you drive on by that roll. Come back and try again!")),
    "backup": Phrase(
        "woman-police-officer", N_("Play reinforcements to roll again at once, or keep them and drive on.")
    ),
    "looked+easy-stop": Phrase(
        "door",
        N_("Now drive to the door of Fred's hideout. You may stop there with any roll that reaches it."),
    ),
    "radio+app-deck": Phrase(
        "city-radio", N_("On a radio square, headquarters calls you. Do what it says at once.")
    ),
    "missed+three-calls": Phrase(
        "dashing-away", N_("You get three tries. After the last miss, you drive on by that roll.")
    ),
    "tires": Phrase(
        "game-die", N_("Fred gets tired! Every number that you miss will catch him on your next try.")
    ),
    "move+no-one-way": Phrase(
        "police-car", N_("Drive as many squares as the die shows, and never turn round.")
    ),
}

HOW_TO = (
    Step(
        "city-fred",
        N_("Fred the Eel is hiding in one of the coloured buildings. Catch him to win!"),
        "fred > hideout-church-red hideout-factory-yellow hideout-cafe-violet",
    ),
    Step("game-die", N_("Roll the die and drive that many squares."), ":game-die > @+car-red @ @"),
    Step(
        "no-entry",
        N_("In a one-way street, follow the arrows and do not overtake."),
        "@one-way @one-way+car-red @one-way+car-blue @one-way",
        unless="no-one-way",
    ),
    Step(
        "city-weasel",
        N_("Stop right on the Weasel's square. He tells you the hideout in secret."),
        "car-red > @informant :shushing-face",
        unless="easy-stop",
    ),
    Step(
        "city-weasel",
        N_("Drive to the Weasel. He tells you the hideout in secret."),
        "car-red > @informant :shushing-face",
        only="easy-stop",
    ),
    Step(
        "city-radio", N_("On a radio square, draw a card and do what it says."), "car-red > @radio > #again"
    ),
    Step(
        "city-roadblock",
        N_("Take a roadblock at a depot. Place it later instead of rolling."),
        "car-red > @depot > roadblock",
        unless="no-roadblocks",
    ),
    Step(
        "city-fred",
        N_("If Fred moves, everyone must ask the Weasel again."),
        "#moved , car-red > @informant",
        unless="fred-stays",
    ),
    Step(
        "trophy",
        N_("Stop right on Fred's door, pick a number and roll it to catch him!"),
        "@door/church-red hideout-church-red :game-die > fred",
        unless="easy-stop",
    ),
    Step(
        "trophy",
        N_("Drive to Fred's door, pick a number and roll it to catch him!"),
        "@door/church-red hideout-church-red :game-die > fred",
        only="easy-stop",
    ),
)

SETTING_UP = Step(
    "world-map",
    N_("Put each car on its animal, and the roadblocks in the depots. The highest roll starts."),
    "car-red > @start/red , roadblock > @depot",
)
