"""What is said in a mission. A child's name stands at the start or the end of its sentence, so that the rest
can be recorded ahead, and no sentence holds two blanks."""

from collections.abc import Mapping, Sequence

from companion.engine.events import Detail, Note
from companion.games.police.missions.cast import COCO, OLIVE
from companion.games.police.missions.view import OCTOPUS, HuntView
from companion.games.police.words import phrases as rulebook
from companion.games.police.words.cast import FRED, HEADQUARTERS, WEASEL
from companion.games.wording import Phrase, Step
from companion.words import N_

_HIDING = rulebook.QUESTIONS["deal-kind"]
QUESTIONS = {
    **{kind: rulebook.QUESTIONS[kind] for kind in ("roll", "move", "end")},
    **dict.fromkeys(("starter", "hide", "hide-octopus", "hide-parrot"), _HIDING),
    "witness": Phrase("city-radio", N_("A witness is calling.")),
    "move/overhead": Phrase(
        "police-car", N_("Drive to a marked square. If you stop early, press the green button."), times=3
    ),
    "move/wait": Phrase("police-car", N_("You may stay where you are, or drive on."), times=3),
    "roll/again": Phrase(
        "game-die", N_("Roll again, {player}! | One more roll, {player}! | Keep going, {player}!")
    ),
    "place": Phrase("city-roadblock", N_("{player}, put the roadblock on a marked square.")),
}

ANSWERS = {
    **{kind: rulebook.ANSWERS[kind] for kind in ("roll", "end", "place", "move", "back")},
    "block": Phrase("city-roadblock", N_("Roadblock")),
}

CLUES = {
    "heard/church": Phrase("church", N_("I hear bells! Fred is in a church.")),
    "heard/cafe": Phrase("hot-beverage", N_("I hear cups! Fred is in a café.")),
    "heard/site": Phrase("building-construction", N_("I hear a drill! Fred is on a building site.")),
    "heard/boat": Phrase("sailboat", N_("I hear a ship’s horn! Fred is on a boat.")),
    "heard/factory": Phrase("factory", N_("I hear machines! Fred is in a factory.")),
    "heard-octopus": Phrase("cast-olive", N_("Listen! For Olive, look for {kind}.")),
    "heard-either": Phrase("ear", N_("Two sounds! Is it {kind}?")),
    "heard-or": Phrase("cast-coco", N_("Or is it {kind}?")),
    "fog": Phrase(
        "cloud",
        N_(
            "Not a sound in this fog. Spread out, and listen! | "
            "Fred has vanished in the fog. Listen carefully!"
        ),
    ),
    "cold": Phrase(
        "snowflake",
        N_(
            "Cold! He is not round here. | "
            "It is freezing here! | "
            "Not a sound. Cold! | "
            "As cold as an ice cube! | "
            "Nothing here. Look further! | "
            "You are very cold!"
        ),
    ),
    "warm": Phrase("fire", N_("You are burning hot, {player}! | It is very hot here, {player}!")),
    "witness": Phrase(
        "city-radio",
        N_(
            "The baker is sure. It is not {colour}. | "
            "The postman has called. It is not {colour}. | "
            "A granny saw it all. It is not {colour}."
        ),
        by=HEADQUARTERS,
    ),
    "witness-octopus": Phrase("city-radio", N_("For Olive, it is not {colour}."), by=HEADQUARTERS),
    "tip": Phrase("cast-weasel", N_("Come closer. For Fred, look for {colour}."), by=WEASEL),
    "tip-octopus": Phrase("cast-weasel", N_("Come closer. For Olive, look for {colour}."), by=WEASEL),
    "located": Phrase("round-pushpin", N_("Now we know the hideout: {hideout}!"), by=HEADQUARTERS),
    "located/octopus": Phrase("cast-olive", N_("Now we know where Olive is: {hideout}!"), by=HEADQUARTERS),
    "blurted": Phrase("cast-coco", N_("Coco must not tell the secret: {hideout}!"), by=COCO),
}

DOORS = {
    "nobody/church": Phrase("owl", N_("It is only an owl! | No Fred here. You woke the owl!")),
    "nobody/cafe": Phrase(
        "cat-face", N_("It is only a cat! | No Fred here. Just a cat, with its nose in the cream.")
    ),
    "nobody/site": Phrase(
        "construction-worker", N_("Only a builder, eating a sandwich. | No Fred here. Mind the wet cement!")
    ),
    "nobody/boat": Phrase("duck", N_("It is only a duck! | No Fred here. The captain is a duck!")),
    "nobody/factory": Phrase("robot", N_("It is only a robot! | No Fred here. Just a robot, doing a dance.")),
    "sack": Phrase(
        "money-bag",
        N_(
            "Take the sack, {player}! But you cannot hold an eel! | "
            "There goes my sack! You will not get me, {player}! | "
            "The police again! All right, take it, {player}! | "
            "My lovely gold! That is not fair, {player}!"
        ),
        by=FRED,
    ),
    "arrested": Phrase("trophy", N_("My last sack! All right, I give up. Well played, {player}!"), by=FRED),
    "cornered": Phrase(
        "people-hugging", N_("{player}, you are watching the back door. He is cornered!"), by=HEADQUARTERS
    ),
    "back-door": Phrase(
        "dashing-away",
        N_("All alone, {player}? Then I leave by the back door! | Nobody round the back! Goodbye, {player}!"),
        by=FRED,
    ),
    "key": Phrase(
        "key",
        N_(
            "You found me! All right, here is the key. | Eight arms, and I still drop the key! Take it, then."
        ),
        by=OLIVE,
    ),
    "locked": Phrase(
        "locked", N_("Yes, I am in here! But the door is locked, and Olive has the key."), by=FRED
    ),
    "parrot": Phrase("cast-coco", N_("Coco has fooled you! | Peekaboo! It is Coco!"), by=COCO),
}

NEWS = {
    **{kind: rulebook.NEWS[kind] for kind in ("turn", "left", "rolled", "no-move", "drove", "stopped-short")},
    "begins": Phrase("city-radio", N_("Calling all cars!"), by=HEADQUARTERS),
    "on-guard": Phrase(
        "eyes",
        N_("{player}, you are in position! | Good spot, {player}! Keep an eye on the back door."),
        by=HEADQUARTERS,
    ),
    "waits": Phrase("shushing-face", N_("Do not make a sound. | Keep still, and keep watching.")),
    "sacks-left": Phrase("money-bag", N_("{number} more sacks to go!"), by=HEADQUARTERS),
    "last-sack": Phrase("money-bag", N_("Just one more sack!"), by=HEADQUARTERS),
    "trick/fog": Phrase("cloud", N_("Come, my lovely fog!"), by=FRED),
    "trick/parrot": Phrase("cast-coco", N_("Coco, make some noise!"), by=FRED),
    "trick/octopus": Phrase("cast-olive", N_("Olive, lock the door!"), by=FRED),
    "trick/scooter": Phrase("kick-scooter", N_("Quick, my scooter!"), by=FRED),
    "trick/back_door": Phrase(
        "people-hugging", N_("This time, it will take two of you to catch me!"), by=FRED
    ),
    "trick": Phrase("cast-fred", N_("Catch me if you can!"), by=FRED),
    "ran": Phrase("footprints", N_("Time to move! | Off I go again! | I am bored here. Bye-bye!"), by=FRED),
    "just-missed": Phrase(
        "dashing-away",
        N_(
            "That was close! Too late, {player}! | I saw you coming, {player}! | You nearly had me, {player}!"
        ),
        by=FRED,
    ),
    "bumped": Phrase(
        "collision",
        N_("Ouch! A roadblock! I cannot get out! | Who put that there? I am stuck!"),
        by=FRED,
    ),
    "placed": Phrase("city-roadblock", N_("The street is closed. Thank you, {player}!"), by=HEADQUARTERS),
    "lifted": Phrase("delivery-truck", N_("Take the roadblock off the street."), by=HEADQUARTERS),
    "green-light": Phrase(
        "vertical-traffic-light",
        N_("Make way for the police! | Sirens on! | The road is clear! | Full speed ahead!"),
        by=HEADQUARTERS,
    ),
    "short-cut": Phrase("cast-weasel", N_("Over here! I know a short cut."), by=WEASEL),
    "got-away": Phrase("locomotive", N_("I am on the train! Here was my hideout: {hideout}."), by=FRED),
    "got-away/close": Phrase(
        "locomotive", N_("Here was my hideout: {hideout}. One more roll, and you had me!"), by=FRED
    ),
}

_AS_IN_THE_RULEBOOK = (
    "one-way", "car-in-the-way", "square-taken", "too-far", "must-move", "roll-first", "already-rolled",
    "grey-squares-only", "already-blocked", "two-must-stay",
)  # fmt: skip
REFUSALS = {
    **{kind: rulebook.REFUSALS[kind] for kind in _AS_IN_THE_RULEBOOK},
    **rulebook.REMARKS,
    "too-near": Phrase("footprints", N_("You may stop early only at a door, a radio or the Weasel.")),
    "no-use-there": Phrase("city-roadblock", N_("Not there! Put the roadblock on a marked square.")),
}

HINTS = {
    "hint-suspects": Phrase(
        "magnifying-glass-tilted-left",
        N_(
            "Look at the map. Which bright building is near you? | "
            "Where could he be? Look for the bright buildings."
        ),
    ),
    "hint-fog": Phrase("cloud", N_("Drive to where there are lots of clouds.")),
    "hint-wait": Phrase("people-hugging", N_("Do not knock alone! Wait for a friend.")),
    "hint-building": Phrase("light-bulb", N_("Try this building: {hideout}!")),
    "hint-route": rulebook.HINTS["hint-route"],
    "hint-block": Phrase("city-roadblock", N_("How about the roadblock, instead of the die?")),
    "hint-place": Phrase("light-bulb", N_("Try the square with the light bulb.")),
}

STORY = {
    "story-route": Phrase("footprints", N_("Here is the way that Fred went, from hideout to hideout.")),
    "story-sack": Phrase("money-bag", N_("Fred dropped a sack here: {hideout}. That was you, {player}!")),
    "story-key": Phrase("key", N_("Olive was hiding here: {hideout}. You got the key, {player}!")),
    "story-just-missed": Phrase(
        "dashing-away", N_("Fred left this hideout just in time: {hideout}. You were so close, {player}!")
    ),
    "story-back-door": Phrase(
        "dashing-away", N_("You found him, {player}! But he slipped out by the back door.")
    ),
    "story-locked": Phrase("locked", N_("You found him, {player}! But the door was locked.")),
    "story-parrot": Phrase("cast-coco", N_("You found Coco, {player}! And Coco told it all.")),
    "story-bumped": Phrase("collision", N_("Fred tried to ride off, and bumped into your roadblock.")),
    "story-arrested": Phrase(
        "trophy", N_("The chase ended here: {hideout}. You put the handcuffs on, {player}!")
    ),
    "story-got-away": Phrase(
        "locomotive", N_("When the train whistled, Fred was here: {hideout}. Next time, he is yours!")
    ),
    "praise-arrest": Phrase("sports-medal", N_("{player}, you put the handcuffs on!")),
    "praise-sack": Phrase(
        "money-bag", N_("{player}, you got some gold back! | {player}, you made Fred drop his gold!")
    ),
    "praise-watch": Phrase("people-hugging", N_("{player}, you guarded the back door!")),
    "praise-key": Phrase("key", N_("{player}, you found the key!")),
    "praise-roadblock": Phrase("city-roadblock", N_("{player}, you closed the street!")),
    "praise-ears": Phrase("ear", N_("{player}, you heard Fred in the fog!")),
    "praise-close": Phrase("dashing-away", N_("{player}, you gave Fred a real fright!")),
    "praise-clue": Phrase(
        "magnifying-glass-tilted-left",
        N_("{player}, you put us on the trail! | {player}, what you learnt helped everyone!"),
    ),
    "praise-doors": Phrase("door", N_("{player}, you searched the town well!")),
    "praise-patrol": Phrase("police-car", N_("{player}, you kept the streets safe!")),
}

LESSONS = {
    "move": Phrase(
        "police-car", N_("Drive as far as the die says. You may stop early at a door, a radio or the Weasel.")
    ),
    "begins": Phrase(
        "magnifying-glass-tilted-left",
        N_("The map shows where Fred may be. A radio square or the Weasel will tell you more."),
    ),
    "sack": Phrase("money-bag", N_("Fred wriggles free until his very last sack. End the turn, and listen!")),
    "green-light": Phrase("game-die", N_("Once you know the hideout, a radio square lets you roll again.")),
    "ran": Phrase("hiking-boot", N_("Watch the ring. When it is empty, Fred runs again.")),
}

HOW_TO = (
    Step("ear", N_("Listen to Fred. The map lights up the buildings where he may be.")),
    Step("game-die", LESSONS["move"].text),
    Step("door", N_("Stop at a door to knock. If Fred is there, he drops a sack.")),
    Step("city-radio", N_("A radio square rules out one colour. The Weasel tells you the right one.")),
    Step("locomotive", N_("Get all the sacks back before the train leaves, and you all win!")),
)

_TRICKS = ("fog", "parrot", "octopus", "scooter", "back_door")


def variant(note: Note, view: HuntView, _earlier: Sequence[Note]) -> tuple[str, Mapping[str, Detail]]:
    match note.kind:
        case "heard" | "nobody":
            return str(note.details["kind"]), {}
        case "located" if note.details["crook"] == OCTOPUS:
            return OCTOPUS, {}
        case "trick":
            return next((name for name in _TRICKS if getattr(view.trick, name)), ""), {}
        case "got-away" if note.details["close"]:
            return "close", {}
        case "move" if view.cars[view.mover or 0] in view.routes:
            return "wait", {}
        case "roll" if view.rolled_again:
            return "again", {}
    return "", {}
