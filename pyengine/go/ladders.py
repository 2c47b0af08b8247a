"""Ladders: which chains can be captured by an unbroken series of ataris.

Reading them is most of the cost of a network's inputs, so every reading is remembered with the points that it looked
at, and stands for as long as those points are unchanged.
"""

from typing import NamedTuple

from pyengine.go.board import Board
from pyengine.go.points import Grid, Points, each_bit

# KataGo's limits, which its networks were trained with: a wider reading counts as an escape, a deeper one as a capture.
_MAX_MOVES = 25_000
_MAX_DEPTH_PER_POINT = 1.5
_MAX_RECURSION = 600

_REMEMBERED_CHAINS = 4096
_READINGS_PER_CHAIN = 6


class Reading(NamedTuple):
    chain: Points
    captures: Points  # the attacker's first moves that work; for a doomed chain in atari, its liberty
    looked_at: Points
    black: Points  # the stones on the points looked at
    white: Points


class Ladders(NamedTuple):
    doomed: Points
    readings: tuple[Reading, ...]  # one for each chain with one or two liberties

    def capturing_moves(self, board: Board, victims: Points) -> Points:
        """The moves that start a working ladder against those of these stones that have two liberties."""
        moves = 0
        if targets := victims & self.doomed & board.two_liberties:
            for reading in self.readings:
                if reading.chain & targets:
                    moves |= reading.captures
        return moves & ~board.ko


class LadderReader:
    """Reads the ladders of boards of one size."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._memory: dict[Points, list[Reading]] = {}

    def read(self, board: Board, earlier: Board | None = None) -> Ladders:
        """The board's ladders. Those of an `earlier` board, if read already, save most of the work."""
        if board.ladders is not None:
            return board.ladders
        readings = []
        unread = board.atari | board.two_liberties
        if earlier is not None and earlier.ladders is not None:
            changed = board.black ^ earlier.black | board.white ^ earlier.white
            readings = [reading for reading in earlier.ladders.readings if not reading.looked_at & changed]
            for reading in readings:
                unread ^= reading.chain
        for stones in (board.black, board.white):
            readings += [self._recall_or_read(board, chain) for chain in self._grid.split(stones & unread)]

        doomed, ko = 0, board.ko
        for reading in readings:
            if reading.captures and (reading.captures != ko or reading.chain & board.atari):
                doomed |= reading.chain
        board.ladders = Ladders(doomed, tuple(readings))
        return board.ladders

    def _recall_or_read(self, board: Board, chain: Points) -> Reading:
        known = self._memory.get(chain)
        if known is None:
            if len(self._memory) >= _REMEMBERED_CHAINS:
                self._memory.clear()
            known = self._memory[chain] = []
        for reading in known:
            if board.black & reading.looked_at == reading.black and board.white & reading.looked_at == reading.white:
                return reading
        reading = read_ladder(board, chain)
        known[:] = [reading, *known[: _READINGS_PER_CHAIN - 1]]
        return reading


def read_ladder(board: Board, chain: Points) -> Reading:
    """Read a chain in atari with its owner to move, or one with two liberties with the attacker to move."""
    grid = board.grid
    defenders, attackers = (board.black, board.white) if chain & board.black else (board.white, board.black)
    liberties = grid.neighbours(chain) & board.empty
    chase = _Chase(grid, chain)
    captures = 0
    for first in each_bit(liberties):
        chase.moves_left = _MAX_MOVES
        try:
            if first == liberties:
                works = not chase.escapes(chain, first, defenders, attackers, 0)
            else:
                works = chase.atari_works(first, chain, liberties ^ first, defenders, attackers, 0)
        except _TooWide:
            works = False
        if works:
            captures |= first
    looked_at = chase.examined | grid.neighbours(chase.examined)
    return Reading(chain, captures, looked_at, board.black & looked_at, board.white & looked_at)


class _TooWide(Exception):
    pass


class _Chase:
    """One reading, on bare sets of stones. `examined` collects every point whose neighbours had a say."""

    def __init__(self, grid: Grid, chain: Points) -> None:
        self.grid = grid
        self.examined = chain
        self.moves_left = _MAX_MOVES
        self._max_depth = min(int(grid.area * _MAX_DEPTH_PER_POINT), _MAX_RECURSION)

    def escapes(self, chain: Points, liberty: Points, defenders: Points, attackers: Points, depth: int) -> bool:
        """Whether a chain in atari gets away, by extending or by capturing a neighbour."""
        if depth >= self._max_depth:
            return False
        grid = self.grid
        empty = grid.on_board ^ (defenders | attackers)
        self.examined |= liberty
        if (grid.neighbours(liberty) & empty).bit_count() >= 3:
            return True
        for move in each_bit(liberty | self._last_liberties(grid.neighbours(chain), attackers, empty)):
            own, other, ko = self._place(move, defenders, attackers)
            grown = grid.flood(chain | move, own) if move == liberty else chain
            self.examined |= grown
            liberties = grid.neighbours(grown) & ~(own | other)
            count = liberties.bit_count()
            if count >= 3:
                return True
            if count == 2:
                for atari in self._ataris(grown, liberties, ko, own, other):
                    if not atari or self.atari_works(atari, grown, liberties ^ atari, own, other, depth + 2):
                        break
                else:
                    return True
        return False

    def atari_works(
        self, atari: Points, chain: Points, last_liberty: Points, defenders: Points, attackers: Points, depth: int
    ) -> bool:
        attackers, defenders, ko = self._place(atari, attackers, defenders)
        if self._breathless(atari, attackers, self.grid.on_board ^ (attackers | defenders)):
            return False
        # A ladder that hangs on a ko does not count, unless the ko is taken with its very first move.
        return not (ko and depth) and not self.escapes(chain, last_liberty, defenders, attackers, depth)

    def _ataris(
        self, chain: Points, liberties: Points, ko: Points, defenders: Points, attackers: Points
    ) -> list[Points]:
        """The ataris worth reading, the likelier first. No move at all (0) means that the chain is dead as it is."""
        grid = self.grid
        empty = grid.on_board ^ (defenders | attackers)
        self.examined |= liberties
        first = liberties & -liberties
        second = liberties ^ first
        room_first = (grid.neighbours(first) & empty).bit_count()
        room_second = (grid.neighbours(second) & empty).bit_count()
        if room_first == room_second == 0 and self._dies_in_double_ko(chain, liberties, defenders, attackers):
            return [0]
        ataris = [first, second] if room_first >= room_second else [second, first]
        return [atari for atari in ataris if atari != ko]

    def _dies_in_double_ko(self, chain: Points, liberties: Points, defenders: Points, attackers: Points) -> bool:
        """Whether both liberties are kos for the attacker to take, filling neither helps, and nothing can be taken."""
        grid = self.grid
        empty = grid.on_board ^ (defenders | attackers)
        for mouth in each_bit(liberties):
            around = grid.neighbours(mouth)
            if around & attackers:
                return False
            filled = grid.flood(around | mouth, defenders | mouth)
            self.examined |= filled
            victim = self._breathless(around, defenders, empty ^ mouth)
            if victim.bit_count() != 1 or (grid.neighbours(filled) & (empty ^ mouth)).bit_count() > 2:
                return False
        return not self._last_liberties(grid.neighbours(chain), attackers, empty)

    def _place(self, stone: Points, own: Points, other: Points) -> tuple[Points, Points, Points]:
        """Both sides' stones after a move, and the ko that it leaves. A suicide stays on the board."""
        self.moves_left -= 1
        if self.moves_left < 0:
            raise _TooWide
        self.examined |= stone
        own |= stone
        around = self.grid.neighbours(stone)
        captured = self._breathless(around, other, self.grid.on_board ^ (own | other))
        ko = captured if captured and not around & ~other and captured.bit_count() == 1 else 0
        return own, other ^ captured, ko

    def _breathless(self, seeds: Points, stones: Points, empty: Points) -> Points:
        """The chains on any of the seeds that have no liberty."""
        seeds &= stones
        self.examined |= seeds
        seeds &= ~self.grid.neighbours(empty)
        dead = 0
        while seeds:
            part, liberties = self._grow_until(1, seeds & -seeds, stones, empty)
            if not liberties:
                dead |= part
            seeds &= ~part
        return dead

    def _last_liberties(self, seeds: Points, stones: Points, empty: Points) -> Points:
        """The liberty of each chain in atari on any of the seeds."""
        seeds &= stones
        self.examined |= seeds
        stride = self.grid.stride
        left, right, up, down = empty << 1, empty >> 1, empty << stride, empty >> stride
        beside_two_empty_points = left & right | up & down | (left | right) & (up | down)
        seeds &= ~beside_two_empty_points
        found = 0
        while seeds:
            part, liberties = self._grow_until(2, seeds & -seeds, stones, empty)
            if liberties.bit_count() == 1:
                found |= liberties
            seeds &= ~part
        return found

    def _grow_until(self, enough: int, part: Points, stones: Points, empty: Points) -> tuple[Points, Points]:
        """Part of a chain and its liberties. Stopping at enough of them keeps the rest of a long wall unexamined."""
        stride = self.grid.stride
        while True:
            reach = part | part << 1 | part >> 1 | part << stride | part >> stride
            liberties = reach & empty
            grown = reach & stones
            if grown == part or liberties.bit_count() >= enough:
                self.examined |= part
                return part, liberties
            part = grown
