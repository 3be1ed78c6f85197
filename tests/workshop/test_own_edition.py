import errno
from dataclasses import replace

import numpy as np
import pytest

from companion.engine.edition import DECK_FILE
from companion.engine.events import Player
from companion.engine.rules import Setup
from companion.games import GAME_IDS
from companion.games.editions import open_edition
from companion.storage import edition_store, saves
from companion.storage.edition_files import read_edition
from companion.storage.edition_store import DRAFT_FILE
from companion.storage.journal import Journal
from companion.storage.logformat import Header
from companion.vision.cards import Deck
from companion.vision.cards.face import cutout
from companion.workshop.own_edition import OwnEdition
from companion.workshop.pictures import write_picture

PHOTO = np.full((90, 120, 3), 128, np.uint8)


def reopened(own):
    return OwnEdition.open(own.game, own.folder)


def stocked(own, table):
    """Enough cards to play, without the time that teaching takes."""
    for name, card in table("thieves").box.cards.items():
        own.describe(name, picture=write_picture(own.folder, name, PHOTO), effect=card.effect)
    return table("thieves").box.board


def test_each_card_is_on_disk_at_once(own, faces):
    fox = own.add_card(faces("thieves")["fox"])
    assert Deck.load(own.folder / DECK_FILE).read(faces("thieves")["fox"]).card == fox
    assert reopened(own).face(fox) is not None


def test_teaching_again_keeps_the_name_and_effect_and_forgets_the_old_face(own, faces):
    fox, owl = faces("thieves")["fox"], faces("thieves")["owl"]
    card = own.add_card(fox)
    own.describe(card, fr="chouette", effect="swap", copies=3)
    own.teach_again(card, owl)
    again = reopened(own)
    assert again.edition.cards[card][2:] == ("chouette", "swap", "", 3)
    assert (again.deck.read(owl).card, again.deck.read(fox).card) == (card, None)


@pytest.mark.parametrize("harm", ["damaged", "missing", "ahead"])
def test_a_deck_out_of_step_is_mended_from_the_pictures(own, faces, harm):
    fox = own.add_card(faces("thieves")["fox"])
    path = own.folder / DECK_FILE
    if harm == "ahead":  # the power went between the deck and the edition
        own.add_look("card-02", faces("thieves")["owl"])
    else:
        path.write_bytes(b"oops") if harm == "damaged" else path.unlink()
    assert reopened(own).deck.read(faces("thieves")["fox"]).card == fox
    assert Deck.load(path).labels == (fox,)


def test_a_full_disk_leaves_the_box_as_it_was(own, faces, monkeypatch):
    def full(_edition):
        raise OSError(errno.ENOSPC, "No space left on device")

    fox = own.add_card(faces("thieves")["fox"])
    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(edition_store, "save_edition", full)
        own.add_card(faces("thieves")["owl"])
    assert tuple(own.edition.cards) == own.deck.labels == (fox,)


def test_a_removed_cards_picture_goes_unless_a_saved_game_needs_it(own, faces):
    fox, owl = (own.add_card(faces("thieves")[name]) for name in ("fox", "owl"))
    own.remove_card(fox)
    assert [path.stem for path in own.folder.glob("pictures/*")] == [owl]

    setup = Setup(own.edition, (Player("red"), Player("blue")), {})
    Journal.create(saves.reserve("thieves"), Header(setup, 1, bundled=False)).close()
    own.remove_card(owl)
    assert [path.stem for path in own.folder.glob("pictures/*")] == [owl]
    assert reopened(own).deck.labels == ()
    assert owl not in [own.add_card(faces("thieves")[name]) for name in ("rocket", "t-rex")]


def test_a_round_card_has_clear_corners(own, faces):
    face = own.face(own.add_card(cutout(np.array(faces("thieves")["fox"]), "round")))
    assert (face[0, 0, 3], face[len(face) // 2, len(face) // 2, 3]) == (0, 255)


def test_a_half_traced_box_still_plays_with_no_map(own, table):
    whole = stocked(own, table)
    own.set_photo(PHOTO, replace(whole, cells={"c": whole.cells["0-2"]._replace(both=())}))
    assert open_edition(own.game, own.folder).board is None
    assert list(reopened(own).board.cells) == ["c"]

    assert own.set_board(replace(own.board, cells=whole.cells)) == []
    assert open_edition(own.game, own.folder).board.cells == whole.cells
    assert not (own.folder / DRAFT_FILE).exists()


def test_more_cards_than_spaces_set_the_map_aside_until_it_is_mended(own, table):
    own.set_photo(PHOTO, stocked(own, table))
    own.describe("swap", copies=5)
    review = own.review()
    assert [todo.text for todo in review.board] == ["Spaces for cards: 15. It takes 18."]
    assert (review.cards, review.mapped) == ([], False)
    own.describe("swap", copies=2)
    assert reopened(own).review() == ([], [], True)


def test_removing_the_board_keeps_the_cards(own, table):
    own.set_photo(PHOTO, stocked(own, table))
    own.set_thing("down", PHOTO)
    own.remove_board()
    edition = read_edition(own.folder)
    assert (edition.board, edition.things, reopened(own).board) == (None, {}, None)
    assert {path.stem for path in own.folder.glob("pictures/*")} == set(edition.cards) != set()


def test_an_unfinished_tracing_travels_in_the_zip(own, table, tmp_path):
    own.set_photo(PHOTO, replace(table("thieves").box.board, cells={}))
    copy = OwnEdition(
        own.game, edition_store.import_zip(edition_store.export_zip(own.edition, tmp_path), GAME_IDS)
    )
    assert copy.board == own.board
    assert copy.photo().shape == PHOTO.shape
