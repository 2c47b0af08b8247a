"""Reading one ladder."""

from pyengine.go.board import Board
from pyengine.go.derived import LadderReading
from pyengine.go.points import Grid, Points, each_bit
from pyengine.go.stairs import climb

# KataGo's limits, which its networks were trained with: a wider reading counts as an escape, a deeper one as a capture.
_MAX_MOVES = 25_000
_MAX_DEPTH_PER_POINT = 1.5
_MAX_RECURSION = 600

_SHORTEST_TAIL = 6  # moves; a shorter one is read as quickly as it is recalled
_LATEST_TAIL = 12  # the depth past which tails are not kept
_TAILS_PER_POINT = 6

Tails = dict[Points, list[tuple[Points, Points, Points, Points, bool]]]
"""A ladder's *tail* is the rest of it from some atari on. It runs across the board and seldom depends on the fight at
its head, so it outlasts the reading. By the last liberty: the tail's proof; the defenders, attackers and hunted stones
on those points; and whether these escape."""


def read_ladder(board: Board, chain: Points, reach: Points, tails: Tails) -> LadderReading:
    """Read a chain in atari with its owner to move, or one with two liberties with the attacker to move."""
    defenders, attackers = (board.black, board.white) if chain & board.black else (board.white, board.black)
    liberties, suspects = reach & board.empty, reach & attackers
    chase = _Chase(board.grid, reach, tails)
    captures = 0
    for first in each_bit(liberties):
        chase.moves_left = _MAX_MOVES
        try:
            if first == liberties:
                works = not chase.escapes(chain, reach, first, suspects, defenders, attackers, 0)
            else:
                works = chase.atari_works(first, chain, reach, liberties ^ first, suspects, defenders, attackers, 0)
        except _TooWide:
            works, chase.proof = False, board.grid.on_board
        if works:
            captures |= first
    return LadderReading(board.black, board.white, chain, captures, chase.proof)


class _TooWide(Exception):
    pass


class _Chase:
    """One reading, on bare sets of stones.

    `proof` collects the points that the result rests on. Where a player has a move that works, the tries that failed
    before it prove nothing, and their points are taken out again. `suspects` has a stone of every attacking chain that
    may be in atari, so that a step looks only at what it touches.
    """

    __slots__ = ("grid", "max_depth", "moves_left", "proof", "tails")

    def __init__(self, grid: Grid, proof: Points, tails: Tails) -> None:
        self.grid = grid
        self.tails = tails
        self.proof = proof
        self.moves_left = _MAX_MOVES
        self.max_depth = min(int(grid.area * _MAX_DEPTH_PER_POINT), _MAX_RECURSION)

    def escapes(
        self,
        chain: Points,
        reach: Points,
        liberty: Points,
        suspects: Points,
        defenders: Points,
        attackers: Points,
        depth: int,
    ) -> bool:
        """Whether a chain in atari gets away, by capturing a neighbour or by extending."""
        if depth >= self.max_depth:
            return False
        empty = self.grid.on_board ^ (defenders | attackers)
        if suspects := suspects & reach & attackers:
            _, suspects, captures = self._weak_chains(suspects, attackers, empty)
            if captures:
                before = all_tries = self.proof
                for move in (*each_bit((captures | liberty) ^ liberty), liberty):
                    self.proof = before
                    if self._saves(move, chain, reach, suspects, defenders, attackers, depth):
                        return True
                    all_tries |= self.proof
                self.proof = all_tries
                return False

        if stairs := climb(self.grid, liberty, chain, attackers, empty):
            self.proof |= stairs.corridor | stairs.reach
            chain, reach, liberty = chain | stairs.defenders, reach | stairs.reach, stairs.liberty
            defenders, attackers = defenders | stairs.defenders, attackers | stairs.attackers
            return self.escapes(chain, reach, liberty, 0, defenders, attackers, depth + 2 * stairs.steps)

        # Tails are kept and used only so far from the limit on depth that it can have no say.
        if depth > _LATEST_TAIL or 2 * depth > self.max_depth:
            return self._saves(liberty, chain, reach, 0, defenders, attackers, depth)
        tails = self.tails.get(liberty, [])
        for proof, its_defenders, its_attackers, hunted, escaped in tails:
            if attackers & proof == its_attackers and defenders & proof == its_defenders and chain & proof == hunted:
                self.proof |= proof
                return escaped
        before, moves_left, self.proof = self.proof, self.moves_left, 0
        escaped = self._saves(liberty, chain, reach, 0, defenders, attackers, depth)
        proof = self.proof
        if _SHORTEST_TAIL <= moves_left - self.moves_left < self.max_depth // 2:
            tail = (proof, defenders & proof, attackers & proof, chain & proof, escaped)
            self.tails[liberty] = [tail, *tails[: _TAILS_PER_POINT - 1]]
        self.proof |= before
        return escaped

    def atari_works(
        self,
        atari: Points,
        chain: Points,
        reach: Points,
        last_liberty: Points,
        suspects: Points,
        defenders: Points,
        attackers: Points,
        depth: int,
    ) -> bool:
        grid = self.grid
        attackers |= atari
        empty = grid.on_board ^ (attackers | defenders)
        way_out = grid.reach_of_last[last_liberty.bit_length()]
        if (way_out & empty).bit_count() > 3 and depth < self.max_depth:
            self.proof |= way_out
            return False
        around = grid.reach_of_last[atari.bit_length()]
        self.proof |= around
        if others := around & (defenders ^ chain):
            captured, _, _ = self._weak_chains(others, defenders, empty)
            # A ladder that hangs on a ko does not count, unless the ko is taken with its very first move.
            if depth and captured.bit_count() == 1 and around & defenders | atari == around:
                return False
            defenders, empty = defenders ^ captured, empty | captured
        if (around & empty).bit_count() < 2:
            stones, their_reach = grid.walk(atari, around, attackers, empty, 2)
            self.proof |= their_reach
            if (liberties := (their_reach & empty).bit_count()) == 0:
                return False
            if liberties == 1:
                suspects |= stones
        return not self.escapes(chain, reach, last_liberty, suspects, defenders, attackers, depth)

    def _saves(
        self,
        move: Points,
        chain: Points,
        reach: Points,
        suspects: Points,
        defenders: Points,
        attackers: Points,
        depth: int,
    ) -> bool:
        self.moves_left -= 2  # with the atari before it
        if self.moves_left < 0:
            raise _TooWide
        grid = self.grid
        defenders |= move
        empty = grid.on_board ^ (defenders | attackers)
        around = grid.reach_of_last[move.bit_length()]
        self.proof |= around
        if move & reach:
            added, its_reach = grid.walk(move, around, defenders ^ chain, empty, 3)
            if added != move:
                self.proof |= its_reach
                suspects |= (its_reach ^ around) & attackers
            if (its_reach & empty).bit_count() >= 3:
                return True
            chain, reach = chain | added, reach | its_reach

        ko = 0
        if touched := around & attackers:
            captured, in_atari, _ = self._weak_chains(touched, attackers, empty)
            suspects |= in_atari
            if captured:
                ko = captured if captured.bit_count() == 1 and touched | move == around else 0
                attackers, empty = attackers ^ captured, empty | captured
        liberties = reach & empty
        if (count := liberties.bit_count()) != 2:
            return count > 2

        first = grid.last[liberties.bit_length()]
        second = liberties ^ first
        beside_first, beside_second = grid.reach_of_last[first.bit_length()], grid.reach_of_last[second.bit_length()]
        room_first, room_second = (beside_first & empty).bit_count(), (beside_second & empty).bit_count()
        self.proof |= beside_first | beside_second
        if room_first == room_second == 1 and self._dies_in_double_ko(reach, liberties, defenders, attackers):
            return False
        before = all_tries = self.proof
        for atari in (first, second) if room_first >= room_second else (second, first):
            if atari != ko:
                self.proof = before
                if self.atari_works(atari, chain, reach, liberties ^ atari, suspects, defenders, attackers, depth + 2):
                    return False
                all_tries |= self.proof
        self.proof = all_tries
        return True

    def _dies_in_double_ko(self, reach: Points, liberties: Points, defenders: Points, attackers: Points) -> bool:
        """Whether both liberties are kos for the attacker to take, filling neither helps, and nothing can be taken."""
        grid = self.grid
        empty = grid.on_board ^ (defenders | attackers)
        for mouth in each_bit(liberties):
            around = grid.reach_of_last[mouth.bit_length()]
            if around & attackers:
                return False
            _, filled_reach = grid.walk(mouth, around, defenders | mouth, empty ^ mouth, 3)
            self.proof |= filled_reach
            victim, _, _ = self._weak_chains(around ^ mouth, defenders, empty ^ mouth)
            if victim.bit_count() != 1 or (filled_reach & (empty ^ mouth)).bit_count() > 2:
                return False
        self.proof |= reach
        return not self._weak_chains(reach & attackers, attackers, empty)[2]

    def _weak_chains(self, seeds: Points, stones: Points, empty: Points) -> tuple[Points, Points, Points]:
        """Of the chains on these stones: those with no liberty, those in atari, and the latter's liberties."""
        grid = self.grid
        breathless = in_atari = last_liberties = 0
        while seeds:
            index = seeds.bit_length()
            reach = grid.reach_of_last[index]
            if (reach & empty).bit_count() < 2:
                part, reach = grid.walk(grid.last[index], reach, stones, empty, 2)
                if not (liberties := reach & empty):
                    breathless |= part
                elif liberties.bit_count() == 1:
                    in_atari |= part
                    last_liberties |= liberties
            self.proof |= reach
            seeds ^= seeds & reach
        return breathless, in_atari, last_liberties
