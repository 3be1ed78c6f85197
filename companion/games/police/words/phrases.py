"""A picture and a line for each question, answer and piece of news. None of them holds a secret."""

from companion.games.police.words.cast import FRED, HEADQUARTERS, WEASEL
from companion.games.wording import Phrase
from companion.words import N_

QUESTIONS = {
    "deal-kind": Phrase("shushing-face", N_("Hush! Fred is finding a hideout.")),
    "deal-colour": Phrase("shushing-face", N_("Hush! Fred is hiding.")),
    "roll": Phrase(
        "game-die",
        N_(
            "{player}, roll the die! | "
            "Your turn, {player}! | "
            "Start your engine, {player}! | "
            "Off you go, {player}! | "
            "The road is yours, {player}! | "
            "Buckle up, {player}! | "
            "Over to you, {player}. | "
            "{player}, back on patrol! | "
            "Quick, roll the die, {player}! | "
            "Siren on, {player}! | "
            "Now it is you, {player}! | "
            "Hands on the wheel, {player}!"
        ),
    ),
    "roll/arrest": Phrase(
        "game-die",
        N_(
            "Roll and catch him, {player}! | "
            "{player}, blow on the die and roll! | "
            "This is your chance, {player}!"
        ),
    ),
    "place": Phrase("city-roadblock", N_("{player}, where does your roadblock go?")),
    "move": Phrase(
        "police-car",
        N_("Drive to a marked square. | Pick a marked square, and drive there. | Where will you drive?"),
        times=3,
    ),
    "radio": Phrase(
        "city-radio",
        N_(
            "The radio is crackling! Draw a card. | "
            "A call for you! Take a radio card. | "
            "Listen! What does the radio say? | "
            "Pick up the radio, and draw a card."
        ),
    ),
    "send": Phrase("round-pushpin", N_("{player}, choose a marked square.")),
    "depot": Phrase(
        "city-roadblock",
        N_(
            "{player}, do you want a roadblock? | "
            "A roadblock for you, {player}? | "
            "{player}, will you load a roadblock?"
        ),
    ),
    "look": Phrase("own-look-away", N_("{player}, hold your finger down. Everyone else, look away!")),
    "arrest": Phrase(
        "door",
        N_(
            "{player}, is Fred in here? | "
            "Will you knock at this door, {player}? | "
            "{player}, is this the hideout? | "
            "Shall we try this door, {player}? | "
            "Do you think Fred is inside, {player}?"
        ),
    ),
    "arrest/seen": Phrase(
        "city-fred", N_("{player}, will you arrest Fred? | Get the handcuffs out! Will you try, {player}?")
    ),
    "call": Phrase(
        "input-numbers",
        N_(
            "One more try! Pick a number. | "
            "Try again! Which number? | "
            "It is not over! Choose a number. | "
            "Another chance! Which one now?"
        ),
    ),
    "backup": Phrase(
        "woman-police-officer",
        N_("{player}, do you call for reinforcements? | Shall I send your reinforcements, {player}?"),
    ),
    "end": Phrase(
        "check-mark-button",
        N_("Now press the green button. | All done? End your turn. | Your turn is over. Press the button."),
        times=3,
    ),
    "stop": Phrase(
        "police-car",
        N_(
            "Drive your car. Where did it stop? | "
            "Off you drive. Where are you now? | "
            "And where has your car stopped?"
        ),
        times=3,
    ),
    "door-kind": Phrase("door", N_("Which building is your car in front of?")),
    "door-colour": Phrase("artist-palette", N_("What colour is the building?")),
    "arrest/yes": Phrase(
        "input-numbers",
        N_("Pick your lucky number. | Which number will you roll? | Choose a number. | Bet on a number!"),
    ),
    "backup/yes": Phrase("woman-police-officer", N_("Which reinforcements?")),
}

ANSWERS = {
    "roll": Phrase("game-die", N_("Roll the die")),
    "end": Phrase("check-mark-button", N_("End turn")),
    "block": Phrase("city-roadblock", N_("Place my roadblock")),
    "place": Phrase("city-roadblock", N_("Here")),
    "move": Phrase("police-car", N_("Drive here")),
    "send": Phrase("round-pushpin", N_("Go here")),
    "reverse": Phrase("left-arrow", N_("Reverse one square")),
    "back": Phrase("right-arrow-curving-left", N_("Not now")),
    "radio": Phrase("city-radio", N_("This radio card")),
    "take": Phrase("city-roadblock", N_("Take a roadblock")),
    "look": Phrase("eyes", N_("See the secret")),
    "backup": Phrase("woman-police-officer", N_("Call them!")),
    "drive": Phrase("police-car", N_("Drive on")),
    "kind": Phrase("shushing-face", N_("A hideout card")),
    "colour": Phrase("shushing-face", N_("A fingerprint card")),
    "stop/radio": Phrase("city-radio", N_("On a radio square")),
    "stop/depot": Phrase("city-roadblock", N_("At a depot")),
    "stop/informant": Phrase("city-weasel", N_("At the Weasel, by exact count")),
    "stop/door": Phrase("door", N_("At Fred's door, by exact count")),
    "call/1": Phrase("keycap-1", N_("One")),
    "call/2": Phrase("keycap-2", N_("Two")),
    "call/3": Phrase("keycap-3", N_("Three")),
    "call/4": Phrase("keycap-4", N_("Four")),
    "call/5": Phrase("keycap-5", N_("Five")),
    "call/6": Phrase("keycap-6", N_("Six")),
    "door-kind/church": Phrase("church", N_("A church")),
    "door-kind/cafe": Phrase("hot-beverage", N_("A café")),
    "door-kind/site": Phrase("building-construction", N_("A building site")),
    "door-kind/boat": Phrase("sailboat", N_("A boat")),
    "door-kind/factory": Phrase("factory", N_("A factory")),
    "door-colour/red": Phrase("city-red", N_("Red")),
    "door-colour/orange": Phrase("city-orange", N_("Orange")),
    "door-colour/yellow": Phrase("city-yellow", N_("Yellow")),
    "door-colour/violet": Phrase("city-violet", N_("Violet")),
    "door-colour/green": Phrase("city-green", N_("Green")),
    "stop/informant+easy-stop": Phrase("city-weasel", N_("At the Weasel")),
    "stop/door+easy-stop": Phrase("door", N_("At Fred's door")),
}

NEWS = {
    "opening": Phrase(
        "city-radio",
        N_("Calling all cars! Fred the Eel has escaped. The highest roll leads the chase."),
        by=HEADQUARTERS,
    ),
    "tie": Phrase("balance-scale", N_("It is a tie! The highest players roll again.")),
    "starts": Phrase("cast-fred", N_("So you go first, {player}? You will never find me!"), by=FRED),
    "turn": Phrase("police-car", N_("Your turn, {player}!")),
    "waits": Phrase("hourglass-not-done", N_("{player}, you miss this turn.")),
    "left": Phrase("waving-hand", N_("Goodbye, {player}!")),
    "shut-in": Phrase(
        "left-arrow", N_("The street is closed. You may back up one square instead of rolling.")
    ),
    "rolled": Phrase(
        "game-die",
        N_(
            "It's a {die}! | "
            "{squares}! | "
            "You rolled {die}. | "
            "A {die}! | "
            "The die says {die}. | "
            "{squares}! Full speed ahead! | "
            "That makes {die}! | "
            "Look, a {die}! | "
            "{squares}! Drive carefully! | "
            "A {die}! Off we go! | "
            "{squares}! Make way for the police! | "
            "Here comes a {die}."
        ),
    ),
    "no-move": Phrase("stop-sign", N_("Your car is stuck this time.")),
    "drove": Phrase("police-car", N_("Nicely parked!"), times=0),
    "stopped-short": Phrase("stop-sign", N_("The way is blocked, so you stop here.")),
    "reversed": Phrase("left-arrow", N_("Careful! One square back.")),
    "radio": Phrase(
        "city-radio",
        N_(
            "A call for you, {player}! {card} | "
            "This is headquarters, {player}. {card} | "
            "{player}, can you hear me? {card} | "
            "I have a message, {player}! {card} | "
            "Are you there, {player}? {card}"
        ),
        by=HEADQUARTERS,
    ),
    "radio-silent": Phrase("city-radio", N_("No radio cards are left.")),
    "sent": Phrase(
        "round-pushpin",
        N_("Next stop: {place}! | Here is where you go: {place}! | Your destination: {place}!"),
        by=HEADQUARTERS,
    ),
    "sent-behind": Phrase("round-pushpin", N_("That square is taken. Park just before it.")),
    "no-such-place": Phrase("round-pushpin", N_("This small town has no such place. Stay where you are.")),
    "again": Phrase("repeat-button", N_("{player}, play again!"), times=0),
    "will-wait": Phrase("hourglass-not-done", N_("{player}, you will miss a turn.")),
    "kept": Phrase(
        "woman-police-officer",
        N_(
            "{player}, keep the reinforcements for later. | "
            "The reinforcements will wait for your call, {player}."
        ),
        times=2,
    ),
    "recalled": Phrase("delivery-truck", N_("Take every roadblock back to a depot.")),
    "unjammed": Phrase("delivery-truck", N_("What a traffic jam! The roadblocks go back to the depots.")),
    "took": Phrase("city-roadblock", N_("{player}, take your roadblock.")),
    "placed": Phrase("city-roadblock", N_("{player}, you have closed the street!")),
    "depot-empty": Phrase("city-roadblock", N_("This depot has no roadblock left.")),
    "informant": Phrase(
        "cast-weasel",
        N_(
            "Come closer. I know where Fred is hiding. | "
            "Listen closely. This is for your ears only. | "
            "Over here! You did not hear it from me. | "
            "Well, well, a visitor. I have a little secret."
        ),
        by=WEASEL,
    ),
    "informant-silent": Phrase("zipper-mouth-face", N_("I have no secrets left. Everyone knows!"), by=WEASEL),
    "looked": Phrase(
        "shushing-face",
        N_(
            "Now you know, {player}. Not a word! | "
            "This is our secret, {player}. | "
            "Off you go, {player}. Keep it to yourself!"
        ),
        by=WEASEL,
    ),
    "looked-again": Phrase("own-look-away", N_("{player}, have another look. Everyone else, look away!")),
    "clue": Phrase(
        "magnifying-glass-tilted-left",
        N_("Calling all cars! Here is a clue: {clue}! | Listen, everyone! We have a new clue: {clue}!"),
        by=HEADQUARTERS,
    ),
    "old-clue": Phrase(
        "magnifying-glass-tilted-left", N_("We all know that clue already. | That is old news!")
    ),
    "fred-moved": Phrase(
        "cast-fred",
        N_(
            "Too slow! I have a new hideout. Go and ask your Weasel again! | "
            "I have moved house! You must start all over again. | "
            "Goodbye! I am somewhere else now."
        ),
        by=FRED,
    ),
    "fred-stays": Phrase("house", N_("Oh no! I have nowhere left to run."), by=FRED),
    "false-alarm": Phrase("house", N_("False alarm! Fred has not moved.")),
    "fred-found": Phrase(
        "city-fred", N_("We have found him! Put Fred on his hideout: {hideout}."), by=HEADQUARTERS
    ),
    "nobody-here": Phrase("door", N_("Knock, knock. Nobody here! | Knock, knock… Only a cat.")),
    "called": Phrase(
        "cast-fred",
        N_(
            "Here I am! But you need a {number} to catch me! | "
            "A {number}? You will never roll it! | "
            "Go on then, try for a {number}! | "
            "A {number}? That is far too hard for you! | "
            "A {number}? Show me, then!"
        ),
        by=FRED,
    ),
    "missed": Phrase(
        "dashing-away",
        N_(
            "Missed me! I am as slippery as an eel. | "
            "Stop it, that tickles! | "
            "Too slow! | "
            "I slipped right through your fingers! | "
            "Not this time! | "
            "Catch me if you can!"
        ),
        by=FRED,
    ),
    "backup": Phrase(
        "woman-police-officer",
        N_("Reinforcements are on their way! | Hold on, help is coming!"),
        by=HEADQUARTERS,
    ),
    "arrested": Phrase(
        "trophy", N_("You have caught me, {player}! All right, I will give it all back."), by=FRED
    ),
    "tires": Phrase(
        "dashing-away",
        N_("I am out of breath! Now a {die} counts as well. | I am worn out! Now a {die} counts as well."),
        by=FRED,
    ),
    "may-stop": Phrase(
        "stop-sign", N_("{player}, you may stop at the Weasel or a door with no exact count."), times=2
    ),
    "radio/blank": Phrase(
        "zzz",
        N_("Nothing to do? Ice cream time! | All quiet. Nap time! | Sorry, I sat on the radio!"),
        by=HEADQUARTERS,
    ),
    "radio/old-clue": Phrase(
        "zzz",
        N_(
            "Even my goldfish knew that! | "
            "That is old news! | "
            "We know, we know! | "
            "A clue! Oh, we had that one."
        ),
        by=HEADQUARTERS,
    ),
    "radio/false-alarm": Phrase(
        "zzz",
        N_(
            "There is Fred! No, just a sock. | "
            "There is Fred! No, a garden hose. | "
            "There is Fred! No, a sausage."
        ),
        by=HEADQUARTERS,
    ),
    "radio/informant-silent": Phrase("zzz", N_("Sorry, wrong number! | Hello? I have forgotten!"), by=WEASEL),
    "rolled/in-place": Phrase(
        "game-die",
        N_("A {die}! | It's a {die}! | That makes {die}! | You rolled {die}. | Look, a {die}!"),
    ),
}

REFUSALS = {
    "one-way": Phrase("no-entry", N_("One-way street! Follow the arrows.")),
    "roadblock": Phrase("city-roadblock", N_("Nobody gets past a roadblock.")),
    "car-in-the-way": Phrase("police-car", N_("No overtaking in a one-way street.")),
    "square-taken": Phrase("police-car", N_("There is a car on that square.")),
    "too-far": Phrase("straight-ruler", N_("That is too far. Count again!")),
    "too-near": Phrase("footprints", N_("That is too near. Drive all your squares!")),
    "must-move": Phrase("police-car", N_("Move your car first.")),
    "roll-first": Phrase("game-die", N_("Stay on your square and roll the die first.")),
    "already-rolled": Phrase("game-die", N_("You have rolled already.")),
    "not-sent-there": Phrase("city-radio", N_("The radio sends you somewhere else.")),
    "not-shut-in": Phrase("no-entry", N_("You can reverse only when a roadblock shuts you in.")),
    "one-square-back": Phrase("left-arrow", N_("Reverse just one square.")),
    "no-roadblock": Phrase("city-roadblock", N_("You have no roadblock. Get one at a depot.")),
    "one-roadblock": Phrase("city-roadblock", N_("One roadblock is all you can carry.")),
    "grey-squares-only": Phrase("city-roadblock", N_("A roadblock goes on a grey square or a radio square.")),
    "already-blocked": Phrase("city-roadblock", N_("There is a roadblock there already.")),
    "draw-first": Phrase("city-radio", N_("Draw your radio card first.")),
    "card-is-held": Phrase("woman-police-officer", N_("A player is keeping that card. Draw another.")),
    "no-such-card": Phrase("city-radio", N_("That is not a radio card.")),
    "look-first": Phrase("eyes", N_("Look at the secret first.")),
    "not-your-backup": Phrase("woman-police-officer", N_("You do not have those reinforcements.")),
    "not-informed": Phrase("city-weasel", N_("Go and ask the Weasel first.")),
    "two-must-stay": Phrase("people-hugging", N_("The chase needs two cars at least.")),
}

REMARKS = {
    "may-go": Phrase("round-pushpin", N_("Your car can go to a marked square.")),
    "car-astray": Phrase("round-pushpin", N_("{player}, put your car on the marked square.")),
    "car-extra": Phrase("police-car", N_("That car is not playing. Take it off the board.")),
    "roadblock-missing": Phrase("city-roadblock", N_("A roadblock belongs on the marked square.")),
    "roadblock-extra": Phrase("delivery-truck", N_("Take that roadblock off the street.")),
}

HINTS = {
    "hint-informant": Phrase(
        "city-weasel",
        N_(
            "Drive to the Weasel. He knows where Fred is. | "
            "The Weasel is waiting for you. | "
            "First, go and see the Weasel. | "
            "Head for the Weasel!"
        ),
    ),
    "hint-fred": Phrase(
        "city-fred",
        N_(
            "Here is Fred's hideout: {hideout}. Drive there, quick! | "
            "Drive to Fred’s door! | "
            "Fred is on the board. After him!"
        ),
    ),
    "hint-secret": Phrase(
        "shushing-face",
        N_(
            "Drive to the hideout. To see it again, touch your animal. | "
            "Forgotten the secret? Touch your animal. | "
            "Head for the hideout! Your animal remembers it. | "
            "You know where to go. If not, touch your animal."
        ),
    ),
    "hint-route": Phrase(
        "light-bulb", N_("Try this way! | Follow the line on the map. | The light bulb shows the way.")
    ),
    "hint-secret-route": Phrase("light-bulb", N_("Keep it secret, and try this way.")),
}

STORY = {
    "story-hid": Phrase(
        "city-fred",
        N_("One morning, Fred the Eel slipped out of prison. He found a hideout: {hideout}."),
    ),
    "story-informant": Phrase(
        "city-weasel",
        N_(
            "But the Weasel had seen it all. {player}, you heard the secret first. | "
            "Back to the Weasel! {player}, this time you got there first. | "
            "Once more the Weasel whispered. {player}, you listened well."
        ),
    ),
    "story-fled": Phrase(
        "city-fred",
        N_(
            "Fred smelt trouble, and found a new hideout: {hideout}. | "
            "Off he went again! Next stop: {hideout}! | "
            "The rascal had one more idea: {hideout}. | "
            "Quite out of breath, he found one more hideout: {hideout}."
        ),
    ),
    "story-placed": Phrase(
        "city-roadblock",
        N_(
            "{player}, you put a roadblock across the street. | "
            "{player}, you closed a street too. What a traffic jam!"
        ),
    ),
    "story-missed": Phrase(
        "dashing-away",
        N_(
            "{player}, you had him by the tail. But an eel is slippery! | "
            "{player}, you tried too, and only just missed."
        ),
    ),
    "story-nobody-here": Phrase(
        "door",
        N_(
            "{player}, you knocked at a door, and woke up a cat. | "
            "{player}, you tried a door too. Nobody there!"
        ),
    ),
    "story-arrested": Phrase(
        "trophy",
        N_("The chase ended here: {hideout}. {player}, you caught Fred, and the town slept soundly."),
    ),
    "praise-won": Phrase("sports-medal", N_("{player}, you caught Fred!")),
    "praise-close": Phrase(
        "dashing-away",
        N_(
            "{player}, you found the hideout, and nearly had him. | "
            "{player}, you gave Fred a real fright! | "
            "{player}, you were so close!"
        ),
    ),
    "praise-secret": Phrase(
        "city-weasel", N_("{player}, you made the Weasel talk. | {player}, you were on the right trail.")
    ),
    "praise-patrol": Phrase(
        "police-car", N_("{player}, you kept the streets safe! | {player}, you watched over the town.")
    ),
}
