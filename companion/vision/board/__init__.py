"""What lies on each cell of a board, from a camera above it."""

from companion.vision.board.model import EMPTY, BoardModel, board_model
from companion.vision.board.reading import BoardReading, read_board
from companion.vision.board.unsure import REASONS
from companion.vision.board.watcher import BoardWatcher

__all__ = ["EMPTY", "REASONS", "BoardModel", "BoardReading", "BoardWatcher", "board_model", "read_board"]
