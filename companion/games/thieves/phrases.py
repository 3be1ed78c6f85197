"""Every picture and line of the thieves game."""

from companion.games.wording import Marking, Pairing, Phrase, Phrases, Role, Step, Teaching
from companion.words import N_

TITLE = Phrase("raccoon", N_("Little Thieves"))

QUESTIONS = {
    "first": Phrase("waving-hand", N_("Who goes first?")),
    "target": Phrase("bullseye", N_("{player}, take a target card.")),
    "roll": Phrase("game-die", N_("{player}, roll the die!")),
    "route": Phrase("footprints", N_("{player}, which way will you go?")),
    "route/overhead": Phrase("own-cards", N_("{player}, turn the cards on your path.")),
    "card": Phrase("own-cards", N_("Turn the next card.")),
    "pass": Phrase("police-officer", N_("{player}, which target will you pass to your left?")),
    "swap": Phrase("counterclockwise-arrows-button", N_("{player}, which target goes under the pile?")),
    "end": Phrase("chequered-flag", N_("Cards face down, pawn on the last cell. Then end your turn!")),
}

ANSWERS = {
    "first": Phrase("waving-hand", N_("Me!")),
    "empty": Phrase("footprints", N_("No card here")),
    "moved": Phrase("shuffle-tracks-button", N_("The cards got moved")),
    "stop": Phrase("stop-sign", N_("My path ends here")),
    "end": Phrase("chequered-flag", N_("End turn")),
}

NEWS = {
    "starts": Phrase("waving-hand", N_("{player} goes first!")),
    "drew": Phrase("bullseye", N_("New target for {player}: {card}.")),
    "turn": Phrase("backhand-index-pointing-right", N_("Your turn, {player}!")),
    "rolled": Phrase("game-die", N_("You rolled {die}!")),
    "turned": Phrase("eyes", N_("{card}")),
    "stole": Phrase("money-bag", N_("Well done, {player}! Put it on your target.")),
    "police-pass": Phrase("police-car-light", N_("Everyone passes a target to the left!")),
    "police-swap": Phrase("police-car-light", N_("{player} must swap a target!")),
    "police-asleep": Phrase("sleeping-face", N_("Shh! The police are asleep.")),
    "police-gone": Phrase("police-car", N_("The police go home. Take their card off the board.")),
    "passed": Phrase("left-arrow", N_("From {player} to {other}: {card}.")),
    "returned": Phrase("counterclockwise-arrows-button", N_("Under the pile: {card}.")),
    "empty": Phrase("footprints", N_("No card on this cell.")),
    "moved": Phrase("shuffle-tracks-button", N_("All right. I will learn the cards again.")),
    "shifted": Phrase("shuffle-tracks-button", N_("That card has moved house. I will remember!")),
    "left": Phrase("waving-hand", N_("Goodbye, {player}!")),
    "won": Phrase("trophy", N_("{player} wins!")),
}

REFUSALS = {
    "game-over": Phrase("trophy", N_("This game is over.")),
    "no-such-face": Phrase("game-die", N_("The die goes from 1 to 6.")),
    "no-path": Phrase("no-entry", N_("No path goes there.")),
    "no-going-back": Phrase("no-entry", N_("You cannot step on the same cell twice.")),
    "too-far": Phrase("game-die", N_("That is too far. Count your steps again.")),
    "not-in-pile": Phrase("thinking-face", N_("That target is not in the pile.")),
    "not-your-target": Phrase("bullseye", N_("Pick a target that you still have to steal.")),
    "no-such-card": Phrase("thinking-face", N_("That card is not from this game.")),
    "already-gone": Phrase("money-bag", N_("That card has already left the board.")),
    "turned-twice": Phrase("eyes", N_("You have just shown me that card.")),
    "other-card": Phrase("thinking-face", N_("I saw another card there. Did the cards get moved?")),
    "two-places": Phrase("thinking-face", N_("I saw that card somewhere else. Did the cards get moved?")),
    "too-many-police": Phrase(
        "police-officer", N_("That is one police card too many. Did the cards get moved?")
    ),
    "too-few": Phrase("busts-in-silhouette", N_("A game needs two thieves.")),
}

REMARKS = {
    "off-route": Phrase("footprints", N_("Oops! That card is not on your path.")),
    "too-many": Phrase("game-die", N_("Oops! That is one card too many.")),
    "skipped": Phrase("eyes", N_("I did not see this card. Please turn it.")),
    "show-it": Phrase("eyes", N_("I did not see that card. Show it to me!")),
    "face-up": Phrase("see-no-evil-monkey", N_("Please turn this card face down.")),
    "not-yours": Phrase("raised-hand", N_("That is not your target. Please put it back.")),
    "take-it": Phrase("money-bag", N_("This card can leave the board. Take it!")),
    "put-back": Phrase("magnifying-glass-tilted-left", N_("A card is missing here.")),
    "not-yet": Phrase("game-die", N_("No peeking! Roll the die first.")),
    "keep-going": Phrase("footprints", N_("You still have cards to turn.")),
}

HINTS = {
    "hint-seen": Phrase("light-bulb", N_("You have seen this one: {card}.")),
    "hint-direction": Phrase("compass", N_("{card}: go this way!")),
    "hint-cell": Phrase("round-pushpin", N_("{card}: look here!")),
}

STORY = {
    "story-start": Phrase("crescent-moon", N_("One night, {player} crept into town…")),
    "story-theft": Phrase("money-bag", N_("{player} tiptoed off with some loot: {card}.")),
    "story-police": Phrase("police-car", N_("The police came {count} times, and caught nobody!")),
    "story-win": Phrase("trophy", N_("And {player} became the greatest thief in town!")),
}

LESSONS = {
    "first": Phrase(
        "own-cards",
        N_("Mix the cards and lay one face down on each cell. Put your pawn in a corner."),
    ),
    "target": Phrase("bullseye", N_("Everyone gets three targets. They show what you must steal.")),
    "roll": Phrase("game-die", N_("The die says how many cells you walk.")),
    "route": Phrase("footprints", N_("Take any path you like, but never the same cell twice.")),
    "card": Phrase(
        "eyes", N_("Turn each card on your path. Show everyone, then hide it again. Try to remember it!")
    ),
    "route/overhead": Phrase(
        "footprints", N_("Take any path, and turn its cards one by one. Show each, then hide it again.")
    ),
    "stole": Phrase("money-bag", N_("You found your target, so you keep the card!")),
    "police-pass": Phrase(
        "police-officer", N_("To fool the police, each thief hands one target to the player on their left.")
    ),
    "police-swap": Phrase(
        "police-officer",
        N_("The police are on your trail! Put one target under the pile and take the top one."),
    ),
    "end": Phrase(
        "chequered-flag", N_("Your pawn stays where your path ends. Then the player on your left plays.")
    ),
}

HOW_TO = (
    Step("own-cards", N_("Lay a card face down on each cell."), "down > @ @"),
    Step(
        "bullseye",
        N_("Take three targets, and put your pawn in a corner."),
        "*1^target-back *2^target-back *3^target-back , pawn-red > @start",
    ),
    Step(
        "game-die",
        N_("Roll the die and walk that many cells, along any path."),
        ":game-die > pawn-red :footprints",
    ),
    Step("eyes", N_("Turn each card on your path, then hide it again."), "down > *4 > down"),
    Step("money-bag", N_("Is it one of your targets? Steal it!"), "*1 > *1^target-back :money-bag"),
    Step(
        "left-arrow",
        N_("Police who pass: everyone hands a target to the left."),
        "#pass , pawn-blue :left-arrow pawn-red",
    ),
    Step(
        "counterclockwise-arrows-button",
        N_("Police who swap: change one of your targets for a new one."),
        "#swap , *2^target-back :counterclockwise-arrows-button target-back",
    ),
    Step("trophy", N_("Steal your three targets first to win!"), "*1 *2 *3 > :trophy"),
)

OPTIONS = {
    "short": Phrase("crescent-moon", N_("Bedtime game: two thefts win")),
    "leap": Phrase("kangaroo", N_("Jump over empty cells")),
    "police-once": Phrase("police-car", N_("Each police card acts only once")),
    "calm": Phrase("sleeping-face", N_("The police are asleep")),
    "set-corners": Phrase("round-pushpin", N_("The app gives everyone a corner")),
}

HELP_LEVELS = {
    "none": Phrase("brain", N_("No help")),
    "seen": Phrase("light-bulb", N_("Tell me if I have seen it")),
    "direction": Phrase("compass", N_("Show me the way")),
    "cell": Phrase("round-pushpin", N_("Show me the cell")),
}

ROLES = (
    Role("", "", Phrase("own-cards", N_("A cell for a card"))),
    Role("start", "", Phrase("star", N_("A corner space"))),
)

CARD_EFFECTS = (
    Role("", "", Phrase("teddy-bear", N_("An object to steal"))),
    Role("pass", "", Phrase("left-arrow", N_("Police: everyone passes a target"))),
    Role("swap", "", Phrase("counterclockwise-arrows-button", N_("Police: swap a target with the pile"))),
)

PHRASES = Phrases(QUESTIONS, ANSWERS, NEWS | REFUSALS | REMARKS | HINTS | STORY, LESSONS, HOW_TO)

TEACHING = Teaching(
    cards=N_("Teach the cards that lie on the board. Then tap the police cards to mark them."),
    marking=Marking(
        "police-officer",
        N_("Tap the police cards to mark them."),
        N_("No card is marked as police. Mark them under “The cards”."),
    ),
    pairing=Pairing(
        N_("Target cards"),
        N_("I cannot tell which object this is."),
        N_("Pick the object"),
        N_("No, another object"),
        N_("Which object is it?"),
    ),
    pieces=N_("The card back"),
    lay_out=N_("Lay one card face down on the bare board."),
    things={"down": N_("Tap the card that lies face down.")},
)
