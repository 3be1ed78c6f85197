import errno
from dataclasses import replace

import numpy as np
import pytest

from companion.engine.edition import DECK_FILE
from companion.engine.errors import BadInput
from companion.games import GAME_IDS
from companion.games.editions import open_edition
from companion.storage import edition_store
from companion.storage.edition_files import read_edition
from companion.storage.edition_store import DRAFT_FILE
from companion.vision.cards import Deck, deck_for
from companion.vision.cards.finding.face import cutout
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
        own.add_picture("card-02", faces("thieves")["owl"])
    else:
        path.write_bytes(b"oops") if harm == "damaged" else path.unlink()
    assert reopened(own).deck.read(faces("thieves")["fox"]).card == fox
    assert Deck.load(path).labels == (fox,)


def test_a_full_disk_leaves_the_box_as_it_was(own, faces, monkeypatch):
    def full(*_editions):
        raise OSError(errno.ENOSPC, "No space left on device")

    fox = own.add_card(faces("thieves")["fox"])
    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(edition_store, "save_edition", full)
        own.add_card(faces("thieves")["owl"])
    assert tuple(own.edition.cards) == own.deck.labels == (fox,)


def test_a_removed_cards_picture_goes(own, faces):
    fox, owl = (own.add_card(faces("thieves")[name]) for name in ("fox", "owl"))
    own.remove_card(fox)
    assert [path.stem for path in own.folder.glob("pictures/*")] == [owl]


def test_teaching_again_keeps_the_cards_other_looks(own, faces):
    fox, owl, rocket = (faces("thieves")[name] for name in ("fox", "owl", "rocket"))
    card = own.add_card(fox)
    own.add_picture(card, owl)
    own.teach_again(card, rocket)
    assert [reopened(own).deck.read(face).card for face in (fox, owl, rocket)] == [None, card, card]


def test_untying_one_target_keeps_the_others(own, faces):
    fox, owl, rocket = (faces("thieves")[name] for name in ("fox", "owl", "rocket"))
    card = own.add_card(fox)
    for look in (owl, rocket):
        own.add_picture(card, look)
    own.forget_picture(card, owl)
    assert [reopened(own).deck.read(face).card for face in (fox, owl, rocket)] == [card, None, card]


@pytest.mark.parametrize("place", [0, 12, 16, 20, -1])
def test_one_bad_byte_in_a_deck_loses_no_look_and_the_file_is_kept(own, faces, place):
    card, path = own.add_card(faces("thieves")["fox"]), own.folder / DECK_FILE
    own.add_picture(card, faces("thieves")["owl"])
    damaged = bytearray(path.read_bytes())
    damaged[place] ^= 1
    path.write_bytes(damaged)
    in_a_game = deck_for(own.edition, own.game.art(own.edition, "en"))
    assert path.read_bytes() == damaged
    assert [deck.read(faces("thieves")["owl"]).card for deck in (in_a_game, reopened(own).deck)] == [card] * 2
    assert (own.folder / "cards.damaged-1.deck").read_bytes() == damaged


def test_a_deck_of_a_newer_format_is_refused_and_left_alone(own, faces):
    own.add_card(faces("thieves")["fox"])
    path = own.folder / DECK_FILE
    path.write_bytes(newer := path.read_bytes()[:8] + b"\x09" + path.read_bytes()[9:])
    for change in (lambda: reopened(own).add_card(faces("thieves")["owl"]), lambda: Deck().save(path)):
        with pytest.raises(BadInput, match="format 9"):
            change()
    assert path.read_bytes() == newer


def files_of(own):
    return {path.name: path.read_bytes() for path in own.folder.glob("*.toml*")}


def test_looking_at_a_slip_changes_nothing_and_the_corrected_file_counts(own, table):
    own.set_photo(PHOTO, stocked(own, table))
    path = own.folder / "board.toml"
    right = "# Mine\n" + path.read_text()
    path.write_text(right.replace('"start"', '"strat"'))
    before = files_of(own)
    assert not reopened(own).review().mapped and files_of(own) == before
    reopened(own).settle()
    path.write_text(right)
    assert reopened(own).review().mapped
    reopened(own).rename("Other")
    assert path.read_text() == right


@pytest.mark.parametrize("name", [DRAFT_FILE, "board.toml"])
def test_a_file_that_the_app_has_not_taken_in_is_copied_before_it_is_replaced(own, table, name):
    whole = stocked(own, table)
    (own.folder / name).write_text("format = 1\nwidth = oops")
    again = reopened(own) if name == DRAFT_FILE else own
    again.set_photo(PHOTO, replace(whole, cells={}))
    assert files_of(own)[f"{name}.kept-1"] == b"format = 1\nwidth = oops"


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
    assert [todo.text for todo in review.board] == ["Spaces for cards: 15. You need 18."]
    assert (review.cards, review.mapped) == ([], False)
    own.describe("swap", copies=2)
    assert reopened(own).review() == ([], [], True, None)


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
