"""The names of places, and what a parent chooses from: house rules, help, roles and effects."""

from companion.games.police.rules.view import COLOURS
from companion.games.wording import Phrase, Role, Teaching
from companion.words import N_

TITLE = Phrase("police-car", N_("Allo! Police?"))

OPTIONS = {
    "short": Phrase(
        "crescent-moon", N_("Bedtime game: no exact count, Fred stays put, three tries to catch him")
    ),
    "easy-stop": Phrase("stop-sign", N_("No exact count for the Weasel or a door")),
    "fred-stays": Phrase("house", N_("Fred never changes hideout")),
    "three-calls": Phrase("game-die", N_("Three tries at each arrest")),
    "fresh-calls": Phrase("input-numbers", N_("Fred never tires: a new number for each try")),
    "no-roadblocks": Phrase("city-roadblock", N_("No roadblocks")),
    "watching-counts": Phrase("eyes", N_("A missed arrest shows Fred to everyone")),
    "second-clue": Phrase("magnifying-glass-tilted-left", N_("Fred shows his second clue before he moves")),
}

OWN_RULES = {"easy-stop": OPTIONS["easy-stop"]}

HELPS = {
    "none": Phrase("brain", N_("No help")),
    "goal": Phrase("light-bulb", N_("Remind me where to go")),
    "route": Phrase("compass", N_("Show me the way")),
}

NAMES = {
    "church": N_("a church"),
    "cafe": N_("a café"),
    "site": N_("a building site"),
    "boat": N_("a boat"),
    "factory": N_("a factory"),
    "red": N_("the colour red"),
    "orange": N_("the colour orange"),
    "yellow": N_("the colour yellow"),
    "violet": N_("the colour violet"),
    "green": N_("the colour green"),
    "church-red": N_("the red church"),
    "church-orange": N_("the orange church"),
    "church-yellow": N_("the yellow church"),
    "church-violet": N_("the violet church"),
    "church-green": N_("the green church"),
    "cafe-red": N_("the red café"),
    "cafe-orange": N_("the orange café"),
    "cafe-yellow": N_("the yellow café"),
    "cafe-violet": N_("the violet café"),
    "cafe-green": N_("the green café"),
    "site-red": N_("the red building site"),
    "site-orange": N_("the orange building site"),
    "site-yellow": N_("the yellow building site"),
    "site-violet": N_("the violet building site"),
    "site-green": N_("the green building site"),
    "boat-red": N_("the red boat"),
    "boat-orange": N_("the orange boat"),
    "boat-yellow": N_("the yellow boat"),
    "boat-violet": N_("the violet boat"),
    "boat-green": N_("the green boat"),
    "factory-red": N_("the red factory"),
    "factory-orange": N_("the orange factory"),
    "factory-yellow": N_("the yellow factory"),
    "factory-violet": N_("the violet factory"),
    "factory-green": N_("the green factory"),
    "number-1": N_("the school"),
    "number-2": N_("the garage"),
    "number-3": N_("the hospital"),
    "number-4": N_("the optician"),
    "number-5": N_("the pharmacy"),
    "number-6": N_("the library"),
    "start": N_("your start square"),
    "radio": N_("the nearest other radio square"),
    "depot": N_("the nearest depot"),
    "informant": N_("the Weasel"),
}

_KIND_PICTURES = {
    "church": "church",
    "cafe": "hot-beverage",
    "site": "building-construction",
    "boat": "sailboat",
    "factory": "factory",
}
_DOORS = {
    f"{kind}-{colour}": Phrase(picture, NAMES[f"{kind}-{colour}"])
    for kind, picture in _KIND_PICTURES.items()
    for colour in COLOURS
}

ROLE_CHOICES = (
    Role("", "", Phrase("motorway", N_("Grey street"))),
    Role("radio", "", Phrase("city-radio", N_("Radio square"))),
    Role("depot", "", Phrase("city-roadblock", N_("Depot"))),
    Role("informant", "", Phrase("city-weasel", N_("The Weasel's square"))),
    Role("number", "1", Phrase("keycap-1", N_("Number 1, the school"))),
    Role("number", "2", Phrase("keycap-2", N_("Number 2, the garage"))),
    Role("number", "3", Phrase("keycap-3", N_("Number 3, the hospital"))),
    Role("number", "4", Phrase("keycap-4", N_("Number 4, the optician"))),
    Role("number", "5", Phrase("keycap-5", N_("Number 5, the pharmacy"))),
    Role("number", "6", Phrase("keycap-6", N_("Number 6, the library"))),
    Role("start", "red", Phrase("lady-beetle", N_("Start of the red car"))),
    Role("start", "blue", Phrase("spouting-whale", N_("Start of the blue car"))),
    Role("start", "green", Phrase("frog", N_("Start of the green car"))),
    Role("start", "yellow", Phrase("front-facing-baby-chick", N_("Start of the yellow car"))),
    Role("start", "pink", Phrase("pig-face", N_("Start of the pink car"))),
    Role("start", "black", Phrase("panda", N_("Start of the black car"))),
    *(Role("door", hideout, phrase) for hideout, phrase in _DOORS.items()),
    Role("informant", "red", Phrase("lady-beetle", N_("The Weasel, for the red car only"))),
    Role("informant", "blue", Phrase("spouting-whale", N_("The Weasel, for the blue car only"))),
    Role("informant", "green", Phrase("frog", N_("The Weasel, for the green car only"))),
    Role("informant", "yellow", Phrase("front-facing-baby-chick", N_("The Weasel, for the yellow car only"))),
    Role("informant", "pink", Phrase("pig-face", N_("The Weasel, for the pink car only"))),
    Role("informant", "black", Phrase("panda", N_("The Weasel, for the black car only"))),
)

EFFECT_CHOICES = (
    Role("moved", "kind", Phrase("city-fred", N_("Fred has moved: turn up a hideout card"))),
    Role("moved", "colour", Phrase("bicycle", N_("Fred has moved: turn up a fingerprint card"))),
    Role("clue", "kind", Phrase("house", N_("Everyone sees the hideout card"))),
    Role("clue", "colour", Phrase("magnifying-glass-tilted-left", N_("Everyone sees the fingerprint card"))),
    Role("again", "", Phrase("game-die", N_("Play again"))),
    Role("backup", "1", Phrase("police-car", N_("Reinforcements: one more roll"))),
    Role("backup", "2", Phrase("helicopter", N_("Reinforcements: two more rolls"))),
    Role("backup", "3", Phrase("minibus", N_("Reinforcements: three more rolls"))),
    Role("recall", "", Phrase("delivery-truck", N_("Roadblocks go back to the depots"))),
    Role("question", "", Phrase("city-weasel", N_("Go and question the Weasel"))),
    Role("tip", "", Phrase("telephone", N_("See both clues in secret"))),
    Role("wait", "", Phrase("hourglass-not-done", N_("Miss a turn"))),
    Role("nothing", "", Phrase("zzz", N_("Nothing happens"))),
    Role("go", "1", Phrase("backpack", N_("Go to the school, number 1"))),
    Role("go", "2", Phrase("wrench", N_("Go to the garage, number 2"))),
    Role("go", "3", Phrase("ambulance", N_("Go to the hospital, number 3"))),
    Role("go", "4", Phrase("glasses", N_("Go to the optician, number 4"))),
    Role("go", "5", Phrase("pill", N_("Go to the pharmacy, number 5"))),
    Role("go", "6", Phrase("books", N_("Go to the library, number 6"))),
    Role("go", "radio", Phrase("city-radio", N_("Go to the nearest other radio square"))),
    Role("go", "depot", Phrase("city-roadblock", N_("Go to the nearest depot"))),
    Role("go", "start", Phrase("chequered-flag", N_("Go back to the start"))),
    *(Role("go", hideout, phrase) for hideout, phrase in _DOORS.items()),
)

TEACHING = Teaching(
    cards=N_("Teach each radio card once. Leave out the hideout and fingerprint cards."),
    cell=N_("Touch a street square. Make the yellow square its size."),
    cell_mm=26,
    lay_out=N_("Put the cars and one roadblock on plain squares, well apart."),
    things={
        "roadblock": N_("Touch the roadblock."),
        "car-red": N_("Touch the red car."),
        "car-blue": N_("Touch the blue car."),
        "car-green": N_("Touch the green car."),
        "car-yellow": N_("Touch the yellow car."),
        "car-pink": N_("Touch the pink car."),
        "car-black": N_("Touch the black car."),
    },
    by_token=("start", "informant"),
    # Five hideouts share each emoji, so they show as buildings.
    grouped={door: f"hideout-{door}" for door in _DOORS},
    group=Phrase("door", N_("A hideout's door")),
)
