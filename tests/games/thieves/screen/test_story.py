from companion.games.thieves.game import GAME
from tests.games.thieves.playing import NO_MAP, Table


def test_the_story_tells_each_theft_with_its_route_and_no_other_card():
    table = Table().roll(4).turn("car key crown swap").play("target", "boat").end()
    table.roll(2).turn("car").end()
    table.roll(3, "efg").turn("swap").play("target", "plane").turn("plane")
    story = GAME.story(table.match.views())
    assert [(note.kind, *note.details.values()) for note in story] == [
        ("story-start",),
        ("story-theft", "key", "b", "a,b"),
        ("story-theft", "crown", "c", "a,b,c"),
        ("story-police", 2),
        ("story-theft", "plane", "f", "e,f"),
        ("story-win",),
    ]
    assert all(note.kind in GAME.phrases.notes for note in story)


def test_with_no_map_the_story_has_no_route():
    story = GAME.story(Table(NO_MAP).roll(3).turn("key crown teapot").match.views())
    assert [note.details["route"] for note in story if note.kind == "story-theft"] == [""] * 3


def test_the_praise_and_the_recap_count_one_treasure_or_two():
    for cards, praise, words in (
        ("key", "praise-loot", "one treasure"),
        ("key crown", "praise-haul", "two treasures"),
    ):
        views = list(Table().roll(4).turn(cards).match.views())
        ((phrase, _note),) = GAME.recap(views[-1])
        assert (GAME.praise(views)[0].kind, words in phrase.text) == (praise, True)
