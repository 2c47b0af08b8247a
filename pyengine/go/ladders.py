"""A board's ladders: which chains can be captured by an unbroken series of ataris.

Reading them is most of the cost of a network's inputs, so every reading is remembered with the points that it rests
on, and stands for as long as those points are unchanged.
"""

from pyengine.go.board import Board
from pyengine.go.chase import Tails, read_ladder
from pyengine.go.derived import LadderReading, Ladders
from pyengine.go.points import Grid, Points

_REMEMBERED_READINGS = 16_384
_READINGS_PER_CHAIN = 16


def capturing_moves(ladders: Ladders, board: Board, victims: Points) -> Points:
    """The moves that start a working ladder against those of these stones that have two liberties."""
    moves = 0
    if targets := victims & ladders.doomed & board.two_liberties:
        for reading in ladders.readings:
            if reading.captures and reading.chain & targets:
                moves |= reading.captures
    return moves ^ moves & board.ko


class LadderReader:
    """Reads the ladders of boards of one size."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._memory: dict[Points, list[LadderReading]] = {}
        self._tails: Tails = {}
        self._readings_made = 0

    def read(self, board: Board, earlier: Board | None = None) -> Ladders:
        """The board's ladders. Those of an `earlier` board, if read already, save most of the work."""
        if board.ladders is not None:
            return board.ladders
        black, white = board.black, board.white
        readings = []
        unread = board.atari | board.two_liberties
        before = earlier and earlier.ladders
        if earlier and before:
            changed = black ^ earlier.black | white ^ earlier.white
            for reading in before.readings:
                if not reading.rests_on & changed:
                    readings.append(reading)
                    unread ^= reading.chain
            if not unread and len(readings) == len(before.readings) and board.ko == earlier.ko:
                board.ladders = before
                return before
        while unread:
            side = black if black & self._grid.last[unread.bit_length()] else white
            chain, reach = self._grid.walk_from(unread, side, 0, 1)
            readings.append(self._recall_or_read(board, chain, reach))
            unread ^= chain

        doomed, ko = 0, board.ko
        for reading in readings:
            if reading.captures and (reading.captures != ko or reading.chain & board.atari):
                doomed |= reading.chain
        board.ladders = Ladders(before.doomed if before and before.doomed == doomed else doomed, tuple(readings))
        return board.ladders

    def _recall_or_read(self, board: Board, chain: Points, reach: Points) -> LadderReading:
        black, white = board.black, board.white
        known = self._memory.get(chain, [])
        for reading in known:
            if black & reading.rests_on == reading.black and white & reading.rests_on == reading.white:
                return reading
        self._readings_made += 1
        if not self._readings_made % _REMEMBERED_READINGS:
            self._memory.clear()
        reading = read_ladder(board, chain, reach, self._tails)
        self._memory[chain] = [reading, *known[: _READINGS_PER_CHAIN - 1]]
        return reading
