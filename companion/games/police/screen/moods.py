"""The expression with which each speaker says each kind of line. The others are said calmly."""

from companion.art.cast import NARRATOR, by_mood

MOODS = {
    NARRATOR: by_mood(
        glad="kept warm story-arrested story-sack story-key story-parrot story-bumped",
        sly="hint-secret heard heard-octopus heard-either heard-or fog "
        "story-hid story-informant story-fled story-route",
        alarmed="stopped-short shut-in unjammed standing "
        "story-missed story-placed story-just-missed story-back-door story-locked",
        sorry="nobody-here no-move will-wait cold left story-got-away",
    ),
    "cast-headquarters": by_mood(
        glad="fred-found clue backup radio:zzz located cornered green-light placed sacks-left last-sack",
        sly="on-guard",
        alarmed="opening:city-radio begins",
    ),
    "cast-weasel": by_mood(sly="informant looked tip tip-octopus short-cut", sorry="informant-silent radio"),
    "cast-fred": by_mood(
        glad="missed back-door got-away",
        sly="opening starts called fred-moved trick ran locked",
        alarmed="tires sack just-missed bumped",
        sorry="arrested fred-stays",
    ),
    "cast-olive": by_mood(sly="opening", sorry="key"),
    "cast-coco": by_mood(glad="opening parrot", sly="blurted"),
}
