from companion.games import find_game
from companion.games.editions import open_edition
from companion.games.thieves.table.pawns import PawnWatch

BOARD = open_edition(find_game("thieves")).board


def on(**cells):
    return {pawn: BOARD.cells[cell][:2] for pawn, cell in cells.items()}


def test_a_pawn_that_somebody_else_fiddles_with_does_not_speak_for_the_mover():
    watch, ends = PawnWatch(BOARD), ["c05", "c30"]
    watch.see(on(a="c01", b="c50"), 0, has_rolled=False)
    watch.see(on(a="c03", b="c50"), 0, has_rolled=True)
    watch.see(on(a="c03", b="c50"), 1, has_rolled=False)
    watch.see(on(a="c03", b="c50"), 0, has_rolled=False)
    watch.see(on(a="c03", b="c30"), 0, has_rolled=True)
    assert watch.goal(ends) is None
    watch.see(on(a="c05", b="c30"), 0, has_rolled=True)
    assert watch.goal(ends) == "c05"
