"""Every picture and line of the thieves game."""

from companion.games.thieves.art.edition import named_pictures
from companion.games.thieves.words.narration import variant
from companion.games.thieves.words.nouns import with_article
from companion.games.wording import Character, Marking, Pairing, Phrase, Phrases, Role, Step, Teaching
from companion.speech.spoken import Timbre
from companion.words import N_

CHIEF = Character("chief", "disguised-face", Timbre(0.8))
TITLE = Phrase("raccoon", N_("Little Thieves"))

QUESTIONS = {
    "first": Phrase("waving-hand", N_("Who goes first?")),
    "target": Phrase(
        "bullseye",
        N_(
            "{player}, take a target card. | "
            "Show me your next target, {player}. | "
            "Draw a target, {player}. | "
            "One more card, {player}."
        ),
        times=4,
    ),
    "roll": Phrase(
        "game-die",
        N_(
            "{player}, roll the die! | "
            "Your turn, {player}! | "
            "On tiptoe, {player}… | "
            "Off you go, {player}! | "
            "The coast is clear, {player}. | "
            "Quick, {player}, the die! | "
            "And now, {player}! | "
            "Not a sound, {player}. Roll! | "
            "{player}, the night is yours. | "
            "Out of the shadows, {player}!"
        ),
    ),
    "route": Phrase(
        "footprints",
        N_(
            "Which way will you go? | Show me your path. | Left or right? You choose. | Where will you creep?"
        ),
        times=4,
    ),
    "route/overhead": Phrase(
        "own-cards",
        N_(
            "Turn the cards on your path. | "
            "Choose a path, and turn its cards. | "
            "One by one, turn the cards on your way."
        ),
        times=3,
    ),
    "card": Phrase(
        "own-cards", N_("Turn the next card. | What is under this one? | And the next card?"), times=3
    ),
    "pass": Phrase(
        "police-officer",
        N_(
            "{player}, which target will you give? It goes to {other}. | "
            "{player}, pick a target. It is for {other}. | "
            "Your choice, {player}. What will {other} get? | "
            "Quick, {player}! Slip a target to {other}. | "
            "And you, {player}? {other} is waiting for a target."
        ),
    ),
    "swap": Phrase(
        "counterclockwise-arrows-button",
        N_(
            "{player}, which target goes under the pile? | "
            "Which one will you give up, {player}? | "
            "{player}, pick the target to drop."
        ),
    ),
    "end": Phrase(
        "chequered-flag",
        N_(
            "Cards face down, pawn on the last cell. Then end your turn! | "
            "Hide the cards, set your pawn down, and press the green button. | "
            "All hidden again? Then end your turn."
        ),
        times=3,
    ),
    "swap+app-deck": Phrase(
        "counterclockwise-arrows-button",
        N_(
            "{player}, which target will you drop? | "
            "Which one will you give up, {player}? | "
            "{player}, touch the target to change."
        ),
    ),
}

ANSWERS = {
    "first": Phrase("waving-hand", N_("Me!")),
    "empty": Phrase("footprints", N_("No card here")),
    "moved": Phrase("shuffle-tracks-button", N_("The cards got moved")),
    "stop": Phrase("stop-sign", N_("My path ends here")),
    "end": Phrase("chequered-flag", N_("End turn")),
}

NEWS = {
    "starts": Phrase(
        "disguised-face",
        N_("Good evening, my little thieves! The town is asleep, and I have a list. {player} goes first."),
        by=CHIEF,
    ),
    "drew": Phrase(
        "bullseye",
        N_(
            "Here is a new order, {player}. {card}! | "
            "Change of plan, {player}! Bring me this instead. {card}! | "
            "I have a better idea, {player}. {card}!"
        ),
        by=CHIEF,
    ),
    "turn": Phrase("backhand-index-pointing-right", N_("Your turn, {player}!")),
    "rolled": Phrase(
        "game-die",
        N_(
            "You rolled {die}! | "
            "It’s a {die}! | "
            "{steps}! | "
            "The die says {die}. | "
            "{steps} in the dark. | "
            "A {die}! | "
            "{steps}, very softly. | "
            "Look, a {die}! | "
            "{steps} by moonlight. | "
            "That makes {die}!"
        ),
    ),
    "turned": Phrase(
        "eyes",
        N_(
            "{step}! {a_card}! | "
            "{step}… Oh! {a_card}! | "
            "And {step}! {a_card}! | "
            "{step}! Look! {a_card}! | "
            "{step}… {a_card}! | "
            "{step}! Well, well. {a_card}! | "
            "That makes {step}. {a_card}! | "
            "{step}! What is this? {a_card}! | "
            "{step}… Ooh! {a_card}! | "
            "{step}! Remember this one. {a_card}! | "
            "Step {step}. {a_card}! | "
            "{step}! Peekaboo! {a_card}! | "
            "{step}! And here? {a_card}! | "
            "{step}… Aha! {a_card}!"
        ),
    ),
    "stole": Phrase(
        "money-bag",
        N_(
            "Well done, {player}! Put it on your target. | "
            "Just what I wanted! Onto your target with it. | "
            "What nimble fingers, {player}! Lay it on your target. | "
            "Splendid! That one goes on your target. | "
            "You make me proud, {player}! On your target, quick."
        ),
        by=CHIEF,
    ),
    "police-pass": Phrase(
        "police-car-light",
        N_(
            "Cover your tracks! Everyone passes a target on. | "
            "They are on to us! Pass your targets round. | "
            "Muddle them up, quick! Each of you gives a target away."
        ),
        by=CHIEF,
    ),
    "police-swap": Phrase(
        "police-car-light",
        N_(
            "They have spotted you, {player}! Change one target. | "
            "Too risky, {player}! Drop one of your targets. | "
            "Careful, {player}! We must change our plan."
        ),
        by=CHIEF,
    ),
    "police-asleep": Phrase(
        "sleeping-face",
        N_("Shh! The police are asleep. | Phew, they are snoring! | Not a sound… They sleep on."),
    ),
    "police-gone": Phrase("police-car", N_("The police go home. Take their card off the board.")),
    "passed": Phrase(
        "left-arrow",
        N_(
            "Here you are, {other}. {card}! | "
            "This is for {other}. {card}! | "
            "A present for {other}. {card}! | "
            "{other} has a new target. {card}! | "
            "Catch, {other}! {card}!"
        ),
    ),
    "returned": Phrase("counterclockwise-arrows-button", N_("Under the pile it goes!"), times=1),
    "empty": Phrase("footprints", N_("No card on this cell.")),
    "moved": Phrase("shuffle-tracks-button", N_("All right. I will learn the cards again.")),
    "shifted": Phrase("shuffle-tracks-button", N_("That card has moved house. I will remember!")),
    "left": Phrase("waving-hand", N_("Goodbye, {player}!")),
    "won": Phrase(
        "trophy",
        N_("That is all I need, {player}! Home, my little thieves, before the sun comes up!"),
        by=CHIEF,
    ),
    "drew/first": Phrase(
        "bullseye",
        N_(
            "{player}, here is what I want. {card}! | "
            "Listen carefully, {player}. {card}! | "
            "Now your list, {player}. {card}! | "
            "And for you, {player}… {card}!"
        ),
        by=CHIEF,
    ),
    "drew/second": Phrase(
        "bullseye",
        N_("Next… {card}! | Let me see… {card}! | Oh yes! {card}! | After that… {card}!"),
        by=CHIEF,
    ),
    "drew/third": Phrase(
        "bullseye",
        N_(
            "And last of all… {card}! | "
            "I nearly forgot! {card}! | "
            "And do not forget this. {card}! | "
            "And best of all… {card}!"
        ),
        by=CHIEF,
    ),
    "turned/police": Phrase(
        "eyes",
        N_(
            "{step}! Uh-oh, the police! | "
            "{step}… A police officer! | "
            "{step}! Is that a whistle? The police! | "
            "{step}… Oh no, a patrol!"
        ),
    ),
    "stole+app-deck": Phrase(
        "money-bag",
        N_(
            "Well done, {player}! Keep that card. | "
            "Just what I wanted! Into your bag with it. | "
            "What nimble fingers, {player}! The card is yours. | "
            "Splendid! Take it off the board. | "
            "You make me proud, {player}! Keep it safe."
        ),
        by=CHIEF,
    ),
    "returned+app-deck": Phrase("counterclockwise-arrows-button", N_("Forget that one!"), times=1),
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
    "hint-seen": Phrase(
        "light-bulb",
        N_(
            "{card}! Do you remember where? | "
            "{card}! We have seen that one. Think back! | "
            "{card}! Where was it, again?"
        ),
    ),
    "hint-part": Phrase(
        "compass", N_("{card}! Look in the green part of town. | {card}! It is somewhere in the green.")
    ),
    "hint-cell": Phrase(
        "round-pushpin",
        N_("{card}! It is hiding here. | {card}! Look under the light bulb. | {card}! Here is the spot."),
    ),
}

STORY = {
    "story-start": Phrase(
        "crescent-moon",
        N_(
            "One night, while the whole town slept, the chief gathered his gang. "
            "{player} was first over the wall."
        ),
    ),
    "story-theft": Phrase(
        "money-bag",
        N_(
            "Soon, {player} saw something shining in the dark. {a_card}! | "
            "A little further on, {player} lifted a doormat. What luck! {a_card}! | "
            "Then a floorboard creaked… But {player} did not flinch. {card}! Into the sack! | "
            "Behind a curtain, {player} made a find. {a_card}! | "
            "The owl hooted, and {player} reached out a hand. {card}! Gone! | "
            "Not even the cat heard {player} go by. {a_card}! What a haul! | "
            "The moon hid behind a cloud, and {player} seized the moment. {card}! | "
            "On the tips of ten toes, {player} came back with a treasure. {a_card}! | "
            "Dawn was near when {player} opened one more door. {a_card}!"
        ),
    ),
    "story-police": Phrase(
        "police-car", N_("{count} times the police came running, and {count} times they found nobody at all!")
    ),
    "story-win": Phrase(
        "trophy",
        N_("At sunrise, the chief took off his hat to {player}. And the whole gang went home to bed."),
    ),
    "praise-won": Phrase("crown", N_("{player} filled the sack first!")),
    "praise-loot": Phrase(
        "money-bag",
        N_(
            "{player} brought back a treasure. {card}! | "
            "{player} did not come home empty-handed. {card}! | "
            "And {player} made a fine find. {card}!"
        ),
    ),
    "praise-scout": Phrase(
        "eyes",
        N_(
            "{player} turned {count} cards. What a scout! | "
            "{player} peeped under {count} cards, and helped everyone."
        ),
    ),
    "praise-lookout": Phrase("owl", N_("{player} kept watch for the whole gang.")),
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
    "roll+leap": Phrase("game-die", N_("The die says how many cards you turn. Empty cells do not count.")),
    "first+set-corners": Phrase(
        "own-cards", N_("Mix the cards and lay one face down on each cell. The map shows your corner.")
    ),
    "police-swap+app-deck": Phrase(
        "police-officer", N_("The police are on your trail! Touch one target, and you get another.")
    ),
    "police-pass+app-deck": Phrase(
        "police-officer", N_("To fool the police, each thief touches one target. It goes to the next player.")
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
        unless="calm",
    ),
    Step(
        "counterclockwise-arrows-button",
        N_("Police who swap: change one of your targets for a new one."),
        "#swap , *2^target-back :counterclockwise-arrows-button target-back",
        unless="calm",
    ),
    Step("trophy", N_("Steal your three targets first to win!"), "*1 *2 *3 > :trophy", unless="short"),
    Step("trophy", N_("Steal two of your targets first to win!"), "*1 *2 > :trophy", only="short"),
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
    "direction": Phrase("compass", N_("Show me the part of town")),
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

PHRASES = Phrases(
    QUESTIONS,
    ANSWERS,
    NEWS | REFUSALS | REMARKS | HINTS | STORY,
    LESSONS,
    HOW_TO,
    variant=variant,
    article=with_article,
    counts={"steps": ("die", N_("one step"), N_("{count} steps"))},
    set_up_lesson="first",
)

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
    usual={"start": 4},
    names=named_pictures,
    pieces=N_("The card back"),
    lay_out=N_("Lay one card face down on the bare board."),
    things={"down": N_("Tap the card that lies face down.")},
)
