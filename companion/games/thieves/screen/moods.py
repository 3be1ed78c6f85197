"""The expression with which each speaker says each kind of line. The others are said calmly."""

from companion.art.cast import NARRATOR, by_mood

MOODS = {
    NARRATOR: by_mood(
        glad="stole police-gone sandman story-theft story-win story-police",
        sly="police-asleep watchman-walks hint-seen hint-part hint-cell story-start",
        alarmed="too-heavy dog-scent dog-runs dog-barks story-alarm",
        sorry="left dawn theft-undone",
    ),
    "cast-chief": by_mood(
        glad="stole won one-to-go "
        "opening:busts-in-silhouette opening:scroll opening:sparkles opening:people-hugging",
        sly="starts drew ordered opening:money-bag opening:man-mage opening:red-question-mark opening:coin "
        "opening:gem-stone opening:police-officer opening:dog-face",
        alarmed="police-pass police-swap watchman-near dog-near standing:sunrise standing:rooster "
        "opening:electric-plug opening:hourglass-not-done opening:paw-prints",
        sorry="missed sandman-gone opening:cloud-with-rain",
        calm="ending:sun",  # after a loss he comforts the gang
    ),
    "cast-watchman": by_mood(glad="opening:dog", sly="opening police-noise creak", alarmed="spotted ending"),
}
