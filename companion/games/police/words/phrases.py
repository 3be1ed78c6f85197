"""A picture and a line for each question, answer and piece of news. None of them holds a secret."""

from companion.games.police.words.cast import FRED, HEADQUARTERS, WEASEL
from companion.games.wording import Phrase
from companion.words import N_

QUESTIONS = {
    "deal-kind": Phrase("shushing-face", N_("Shh! Fred is finding a hideout.")),
    "deal-colour": Phrase("shushing-face", N_("Shh! Fred is hiding.")),
    "roll": Phrase(
        "game-die",
        N_(
            "{player}, roll the die! | "
            "Your turn, {player}! | "
            "Start your engine, {player}! | "
            "Off you go, {player}! | "
            "Green light for {player}! | "
            "Buckle up, {player}! | "
            "Over to you, {player}. | "
            "{player}, back on patrol! | "
            "Quick, {player}, the die! | "
            "Siren on, {player}! | "
            "And now, {player}! | "
            "Hands on the wheel, {player}!"
        ),
    ),
    "roll/arrest": Phrase(
        "game-die",
        N_("Roll, {player}, and catch him! | Blow on the die, {player}… and roll! | Now, {player}!"),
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
            "Beep, beep! What does the radio say? | "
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
    "look": Phrase("see-no-evil-monkey", N_("{player}, hold your finger down. Everyone else, look away!")),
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
        N_("Now press the green button. | All done? End your turn. | Press End turn."),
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
    "tie": Phrase("balance-scale", N_("A tie! The highest roll again.")),
    "starts": Phrase("city-fred", N_("So {player} goes first? Hee hee! You will never find me!"), by=FRED),
    "turn": Phrase("police-car", N_("Your turn, {player}!")),
    "waits": Phrase("hourglass-not-done", N_("{player} misses this turn.")),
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
            "{squares}, full speed! | "
            "That makes {die}! | "
            "Look, a {die}! | "
            "{squares} to drive. | "
            "Off we go with a {die}! | "
            "{squares}, nee-naw! | "
            "Here comes a {die}."
        ),
    ),
    "no-move": Phrase("stop-sign", N_("Your car is stuck this time.")),
    "drove": Phrase("police-car", N_("Nicely parked!"), times=0),
    "stopped-short": Phrase("stop-sign", N_("The way is blocked, so you stop here.")),
    "reversed": Phrase("left-arrow", N_("Beep, beep! One square back.")),
    "radio": Phrase(
        "city-radio",
        N_(
            "Calling {player}! {card} | "
            "Headquarters to {player}. {card} | "
            "{player}, do you read me? {card} | "
            "A message for {player}! {card} | "
            "Hello, hello, {player}? {card}"
        ),
        by=HEADQUARTERS,
    ),
    "radio-silent": Phrase("city-radio", N_("No radio cards are left.")),
    "sent": Phrase(
        "round-pushpin",
        N_("Head for {place}! | Your next stop is {place}. | Straight to {place}!"),
        by=HEADQUARTERS,
    ),
    "sent-behind": Phrase("round-pushpin", N_("That square is taken. Park just before it.")),
    "no-such-place": Phrase("round-pushpin", N_("This small town has no such place. Stay where you are.")),
    "again": Phrase("repeat-button", N_("{player} plays again!"), times=0),
    "will-wait": Phrase("hourglass-not-done", N_("{player} will miss a turn.")),
    "kept": Phrase(
        "woman-police-officer",
        N_("{player} keeps the reinforcements for later. | They will wait for your call, {player}."),
        times=2,
    ),
    "recalled": Phrase("delivery-truck", N_("Take the roadblocks back to the depots.")),
    "unjammed": Phrase("delivery-truck", N_("What a traffic jam! The roadblocks go back to the depots.")),
    "took": Phrase("city-roadblock", N_("{player} takes a roadblock.")),
    "placed": Phrase("city-roadblock", N_("{player} closes the street!")),
    "depot-empty": Phrase("city-roadblock", N_("This depot has no roadblock left.")),
    "informant": Phrase(
        "city-weasel",
        N_(
            "Psst! Come closer. I know where Fred is hiding. | "
            "Shh! This is for your ears only. | "
            "Psst, over here! You did not hear it from me… | "
            "Well, well, a visitor. I have a little secret."
        ),
        by=WEASEL,
    ),
    "informant-silent": Phrase(
        "zipper-mouth-face", N_("I have nothing left to whisper. Everyone knows!"), by=WEASEL
    ),
    "looked": Phrase(
        "shushing-face",
        N_(
            "Now you know, {player}. Not a word! | "
            "Mum’s the word, {player}. | "
            "Off you go, {player}, and keep it quiet."
        ),
        by=WEASEL,
    ),
    "looked-again": Phrase("see-no-evil-monkey", N_("{player} looks again. Everyone else, look away!")),
    "clue": Phrase(
        "magnifying-glass-tilted-left",
        N_("All cars, look for {clue}! | Attention, everyone! We are looking for {clue}."),
        by=HEADQUARTERS,
    ),
    "old-clue": Phrase(
        "magnifying-glass-tilted-left", N_("We all know that clue already. | That is old news!")
    ),
    "fred-moved": Phrase(
        "city-fred",
        N_(
            "Too slow! I have a new hideout. Go and ask your Weasel again! | "
            "Hee hee, I have moved house! You must start all over again. | "
            "Bye-bye! I am somewhere else now."
        ),
        by=FRED,
    ),
    "fred-stays": Phrase("house", N_("Bother! I have nowhere left to run."), by=FRED),
    "false-alarm": Phrase("house", N_("False alarm! Fred has not moved.")),
    "fred-found": Phrase("city-fred", N_("We have found him! Put Fred on {hideout}."), by=HEADQUARTERS),
    "nobody-here": Phrase("door", N_("Knock, knock. Nobody here! | Knock, knock… Only a cat.")),
    "called": Phrase(
        "city-fred",
        N_(
            "Oh! You found me. But you need a {number} to catch me! | "
            "A {number}? You will never roll it! | "
            "Go on then, try for a {number}! | "
            "Only a {number} can stop me! | "
            "Ha! Show me that {number}."
        ),
        by=FRED,
    ),
    "missed": Phrase(
        "dashing-away",
        N_(
            "Missed me! I am as slippery as an eel. | "
            "Hee hee, that tickles! | "
            "Too slow! | "
            "Whoosh! Right through your fingers. | "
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
        "trophy", N_("Oh no! {player} has caught me. All right, I will give it all back…"), by=FRED
    ),
    "tires": Phrase(
        "dashing-away",
        N_("Puff, puff! Now a {die} will do too. | I am worn out! Now a {die} counts as well."),
        by=FRED,
    ),
    "may-stop": Phrase(
        "stop-sign", N_("{player}, you may stop at the Weasel or a door with no exact count."), times=2
    ),
    "radio/blank": Phrase(
        "zzz",
        N_("Nothing to do? Ice cream time! | All quiet. Nap time! | Oops, I sat on the radio!"),
        by=HEADQUARTERS,
    ),
    "radio/old-clue": Phrase(
        "zzz",
        N_("Even my goldfish knew that! | Old news! Achoo! | We know, we know! | A clue! Oh. Had it."),
        by=HEADQUARTERS,
    ),
    "radio/false-alarm": Phrase(
        "zzz",
        N_("Fred! No, just a sock. | Fred! No, a garden hose. | Fred! Oops, a sausage."),
        by=HEADQUARTERS,
    ),
    "radio/informant-silent": Phrase("zzz", N_("Oops, wrong number! | Hello? I forget!"), by=WEASEL),
    "rolled/in-place": Phrase(
        "game-die",
        N_("{die}! | Well, it is a {die}. | And it is… {die}! | The die shows {die}. | Oh, a {die}!"),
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
        N_("Fred's hideout is {hideout}. Go! | Drive to Fred’s door! | Fred is on the board. After him!"),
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
        "light-bulb", N_("Try this way! | Follow the green line. | The light bulb shows the way.")
    ),
    "hint-secret-route": Phrase("light-bulb", N_("Shh! Try this way.")),
}

STORY = {
    "story-hid": Phrase(
        "city-fred",
        N_("One morning, Fred the Eel slipped out of prison. He curled up in {hideout}, and waited."),
    ),
    "story-informant": Phrase(
        "city-weasel",
        N_(
            "But the Weasel had seen it all, and {player} was first to hear the secret. | "
            "Back to the Weasel! This time, {player} got there first. | "
            "Once more the Weasel whispered, and {player} listened."
        ),
    ),
    "story-fled": Phrase(
        "city-fred",
        N_(
            "Fred smelt trouble, and slithered off to {hideout}. | "
            "Off he went again, this time to {hideout}! | "
            "The rascal had one more trick. He made for {hideout}. | "
            "Quite out of breath, he reached {hideout}."
        ),
    ),
    "story-placed": Phrase(
        "city-roadblock",
        N_(
            "Bang! {player} put a roadblock across the street. | "
            "{player} closed a street too. What a traffic jam!"
        ),
    ),
    "story-missed": Phrase(
        "dashing-away",
        N_(
            "{player} had him by the tail… but an eel is slippery! | "
            "Then {player} tried, and missed by a whisker."
        ),
    ),
    "story-nobody-here": Phrase(
        "door",
        N_("{player} knocked at a door, and woke up a cat. | {player} tried a door too. Nobody there!"),
    ),
    "story-arrested": Phrase(
        "trophy",
        N_("At last {player} pulled up by {hideout}. Click went the handcuffs, and the town slept soundly."),
    ),
    "praise-won": Phrase("sports-medal", N_("{player} has caught Fred!")),
    "praise-close": Phrase(
        "dashing-away",
        N_(
            "{player} found the hideout, and nearly had him. | "
            "{player} gave Fred a real fright. | "
            "{player} came within a whisker!"
        ),
    ),
    "praise-secret": Phrase(
        "city-weasel", N_("{player} made the Weasel talk. | {player} heard the secret, and was on the trail.")
    ),
    "praise-patrol": Phrase(
        "police-car", N_("{player} kept the streets safe. | {player} watched over the town.")
    ),
}
