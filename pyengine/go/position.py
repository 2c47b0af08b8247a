"""A moment in a game, with all of the history that the rules need."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from itertools import islice
from typing import NamedTuple

from pyengine.go.board import Board
from pyengine.go.points import BLACK, PASS, WHITE, Color, Point, Points, each_bit
from pyengine.go.rules import Ko, Rules, Scoring
from pyengine.go.scoring import BUTTON_POINTS, Count, count_board

_LAST_CLEANUP_PHASE = 2
_REPETITIONS_FOR_NO_RESULT = 3
_STRETCH = 32  # a long history is handled in pieces of this many positions


class Status(Enum):
    """Whether a game goes on, and if not, how it has ended."""

    PLAYING = "playing"
    HELD = "held"  # both have passed, and the cleanup phase that would follow is held off
    SCORED = "scored"
    NO_RESULT = "no result"


@dataclass(frozen=True, slots=True)
class RulesState:
    """What the rules remember besides the board: the phase of the game, its passes, its kos and its bonuses.

    Few moves change it, so most positions share one.
    """

    phase: int = 0  # territory scoring goes on to cleanup phases 1 and 2
    button_free: bool = False
    black_head_start: int = 0  # Black's stones before White's first
    counting_head_start: bool = False
    passed_in: tuple[frozenset[Hashable], ...] = ()  # in pieces, so that one more pass copies only the last
    # In cleanup, a stone that took a ko is guarded until the opponent spends a turn on lifting the guard,
    # and nobody may take the same ko on the same board twice.
    guarded: Points = 0
    kos_taken: tuple[tuple[Points, Points, Color, Points], ...] = ()
    settled: Board | None = None  # the board when phase 2 began


class _Stretch(NamedTuple):
    """Some positions in a row."""

    held: dict[Color, Points]  # where each player had a stone in any of them
    before: "Position | None"  # the one before them, if it still counts for repetition


class Position:
    """A board, the player to move, and the history that the rules need.

    It never changes. Each links to the one before, so a search's positions share their history.
    """

    __slots__ = (
        "_identity",
        "_stretch",
        "banned",
        "board",
        "ever_occupied",
        "move",
        "passes",
        "previous",
        "recent_moves",
        "repeats_from_here",
        "rules",
        "rules_state",
        "status",
        "to_play",
        "turn",
        "white_bonus",
    )

    def __init__(self, board: Board, rules: Rules, to_play: Color, rules_state: RulesState, turn: int) -> None:
        self.board = board
        self.rules = rules
        self.to_play = to_play
        self.rules_state = rules_state
        self.turn = turn
        self.previous: Position | None = None
        self.move: Point | None = None
        self.status = Status.PLAYING
        self.passes = 0  # in a row
        self.recent_moves = 0  # how many of the last moves belong to this phase's unbroken play
        self.banned: Points = 0  # by the ko rule
        self.ever_occupied: Points = 0
        self.repeats_from_here = False  # whether earlier positions no longer count as repetitions
        self.white_bonus: float = 0  # the button, and territory scoring's point for each stone played
        self._stretch: _Stretch | None = None
        self._identity: tuple[Hashable, ...] = ()

    @classmethod
    def start(
        cls,
        board: Board,
        rules: Rules,
        to_play: Color,
        *,
        handicap: int | None = None,
        black_run_is_handicap: bool = False,
        turn: int = 0,
    ) -> "Position":
        """A position without history. Unless `handicap` is given, two or more stones, all black, are one."""
        head_start = 0 if board.white else board.black.bit_count()
        rules_state = RulesState(
            button_free=rules.has_button,
            black_head_start=head_start if handicap is None else handicap,
            counting_head_start=black_run_is_handicap and handicap is None and not board.white,
        )
        position = cls(board.without_ko(), rules, to_play, rules_state, turn)
        position.ever_occupied = board.black | board.white
        position.repeats_from_here = True
        if rules.scoring is Scoring.TERRITORY:
            played_black = board.black.bit_count() + board.lost_black
            position.white_bonus = played_black - board.white.bit_count() - board.lost_white
        return position

    def with_turn(self, to_play: Color) -> "Position":
        """The same board with that player to move. A change of turn forgets the history of ko and passes."""
        if to_play is self.to_play:
            return self
        position = Position.start(self.board, self.rules, to_play, turn=self.turn)
        position.rules_state = replace(self.rules_state, passed_in=(), guarded=0, kos_taken=())
        position.white_bonus = self.white_bonus
        return position

    @property
    def is_over(self) -> bool:
        return self.status is Status.SCORED or self.status is Status.NO_RESULT

    @property
    def previous_board(self) -> Board | None:
        return self.previous.board if self.previous else None

    @property
    def handicap(self) -> int:
        stones = self.rules_state.black_head_start
        return stones if stones > 1 else 0

    @property
    def is_last_phase(self) -> bool:
        return self.rules.scoring is Scoring.AREA or self.rules_state.phase == _LAST_CLEANUP_PHASE

    @property
    def white_allowance(self) -> float:
        """All that White gets besides the board: komi and every bonus."""
        rules, handicap = self.rules, self.handicap
        allowance = rules.komi + self.white_bonus if self.white_bonus else rules.komi
        return allowance + rules.white_handicap_bonus.points_for(handicap) if handicap else allowance

    def count(self) -> Count:
        """The points that count for each player, as the board stands."""
        return count_board(self.board, self.rules, self.rules_state.settled, self.previous_board)

    def white_score(self) -> float:
        """White's margin if the game were counted now, with a free button going to the player to move."""
        button = self._button_for_white() if self.rules_state.button_free else 0
        return self.count().white_margin + self.white_allowance + button

    def legal_points(self) -> Points:
        """Where the player to move may play. A pass is always legal."""
        legal = self.board.playable(self.to_play, suicide=self.rules.suicide)
        if self.banned:
            legal &= ~self.banned
        return legal | sum(self.guard_lifts()) if self.rules_state.guarded else legal

    def guard_lifts(self) -> dict[Points, Points]:
        """The points whose move lifts a guard and places nothing, each with the stone that it exposes."""
        board, grid = self.board, self.board.grid
        _, other = board.sides(self.to_play)
        lifts = {}
        for stone in each_bit(self.rules_state.guarded & other & board.atari & ~grid.neighbours(other)):
            lifts[stone] = stone
            liberty = grid.neighbours(stone) & board.empty
            if board.ko_victim(self.to_play, liberty):
                lifts[liberty] = stone
        return lifts

    def pass_ends_phase(self) -> bool:
        """Whether a pass now would end this phase of the game, or the game."""
        return self.passes > 0 or self._passed_here_before()

    def pass_is_friendly(self) -> bool:
        """Whether a pass now would end a game in which the players then agree on the dead stones."""
        return (
            self.passes == 1
            and self.rules.friendly_pass_ok
            and self.rules.scoring is Scoring.AREA
            and not self._passed_here_before()
        )

    def identity(self) -> tuple[Hashable, ...]:
        """A key for finding transpositions.

        It is equal for two positions under the same rules that offer the same moves for the same stakes.
        """
        if not self._identity:
            self._identity = self._identify()
        return self._identity

    def _identify(self) -> tuple[Hashable, ...]:
        board, rules_state = self.board, self.rules_state
        common = (board.black, board.white, self.to_play is BLACK, self.banned, self.white_allowance)
        if not (rules_state.phase or rules_state.button_free or self.pass_ends_phase() or self.is_over):
            return common
        settled = rules_state.settled and (rules_state.settled.black, rules_state.settled.white)
        ending = (self.passes, self._passed_here_before(), self.status)
        return (*common, rules_state.phase, rules_state.button_free, rules_state.guarded, settled, *ending)

    def history(self) -> Iterator["Position"]:
        """This position, then each one before it."""
        position: Position | None = self
        while position is not None:
            yield position
            position = position.previous

    def play(self, move: Point, *, hold_cleanup: bool = False) -> "Position":
        """The position after the player to move passes, lifts a guard, or plays on an empty point. Checks nothing."""
        after = Position(self.board, self.rules, self.to_play.opponent, self.rules_state, self.turn + 1)
        after.previous = self
        after.move = move
        after.ever_occupied = self.ever_occupied | self.board.grid.bit[move]
        after.white_bonus = self.white_bonus
        after.recent_moves = 1 + (self.recent_moves if self.status is Status.PLAYING else min(self.recent_moves, 1))
        if move == PASS:
            self._pass(after, hold_cleanup)
        else:
            self._place(after, move)
        after.banned = after._ko_bans()
        return after

    def _place(self, after: "Position", move: Point) -> None:
        board, rules_state, color = self.board, self.rules_state, self.to_play
        stone = board.grid.bit[move]
        if rules_state.guarded and (exposed := self.guard_lifts().get(stone)):
            after.rules_state = replace(rules_state, guarded=rules_state.guarded ^ exposed)
        else:
            after.board = board.play(color, move)
            if not self.is_last_phase:
                after.white_bonus += 1 if color is BLACK else -1
            if rules_state.phase:
                guarded, kos_taken = rules_state.guarded & ~after.board.empty, rules_state.kos_taken
                if after.board.ko:
                    guarded, kos_taken = guarded | stone, (*kos_taken, (board.black, board.white, color, stone))
                    after.board = after.board.without_ko()
                after.rules_state = replace(rules_state, guarded=guarded, kos_taken=kos_taken)
        if rules_state.counting_head_start:
            stones = rules_state.black_head_start + (color is BLACK)
            after.rules_state = replace(after.rules_state, black_head_start=stones, counting_head_start=color is BLACK)
        could_repeat = self._allows_cycles() and not after._new_stone()
        if could_repeat and after._times_seen(after.board, after.to_play) >= _REPETITIONS_FOR_NO_RESULT:
            after.status = Status.NO_RESULT

    def _pass(self, after: "Position", hold_cleanup: bool) -> None:
        rules_state = self.rules_state
        after.board = self.board.without_ko()
        if rules_state.button_free:
            after.rules_state = replace(rules_state, button_free=False)
            after.white_bonus += self._button_for_white()
            after.repeats_from_here = True
            return
        after.passes = self.passes + 1
        if self._allows_cycles():
            after.repeats_from_here = True
            after.rules_state = replace(rules_state, passed_in=_with_member(rules_state.passed_in, self._situation()))
        if not self.pass_ends_phase():
            return
        if self.is_last_phase:
            after.status = Status.SCORED
        elif hold_cleanup:
            after.status = Status.HELD
            after.recent_moves = 1
        else:
            phase = rules_state.phase + 1
            settled = after.board if phase == _LAST_CLEANUP_PHASE else None
            after.rules_state = replace(
                rules_state, phase=phase, settled=settled, passed_in=(), guarded=0, kos_taken=()
            )
            after.passes = after.recent_moves = 0
            after.repeats_from_here = True

    def _button_for_white(self) -> float:
        """What White's margin gains if the player to move takes the button."""
        return BUTTON_POINTS if self.to_play is WHITE else -BUTTON_POINTS

    def _new_stone(self) -> Points:
        """The last move's stone, if its point never had one before. No earlier board can return while it stands."""
        if self.previous is None:
            return 0
        return (self.ever_occupied ^ self.previous.ever_occupied) & (self.board.black | self.board.white)

    def _allows_cycles(self) -> bool:
        """Without superko, a cycle of stones ends in no result, and a cycle with a pass in it ends the phase."""
        return self.rules.ko is Ko.SIMPLE or self.rules_state.phase > 0

    def _situation(self) -> Hashable:
        return self.board.black, self.board.white, self.to_play, self.rules_state.guarded

    def _passed_here_before(self) -> bool:
        if not self.rules_state.passed_in:
            return False
        situation = self._situation()
        return any(situation in piece for piece in self.rules_state.passed_in)

    def _could_have_held(self, color: Color, stones: Points, *, and_more: bool = False) -> Iterator["Position"]:
        """The positions that count for repetition, but for many in which that player cannot have had these stones.

        One of the points was nearly always first played on a move or two ago, so no table of past positions is needed.
        Where a game is so long that they have all been used before, whole stretches of it are ruled out at once.
        """
        position: Position | None = self
        while position is not None and not stones & ~position.ever_occupied:
            if not position.turn % _STRETCH and position.turn < self.turn - _STRETCH:
                held, before = position._stretch_to_here()
                if stones & ~held[color] or (and_more and stones == held[color]):
                    position = before
                    continue
            yield position
            position = None if position.repeats_from_here else position.previous

    def _stretch_to_here(self) -> _Stretch:
        if self._stretch is None:
            black = white = 0
            for position in islice(self.history(), _STRETCH):
                black, white = black | position.board.black, white | position.board.white
                if position.repeats_from_here:
                    break
            before = None if position.repeats_from_here else position.previous
            self._stretch = _Stretch({BLACK: black, WHITE: white}, before)
        return self._stretch

    def _times_seen(self, board: Board, to_play: Color) -> int:
        """Counts no further than any rule asks."""
        any_turn = self.rules.ko is Ko.POSITIONAL and not self.rules_state.phase
        times, mover = 0, to_play.opponent
        for position in self._could_have_held(mover, board.sides(mover)[0]):
            if position.board.black == board.black and position.board.white == board.white:
                times += (
                    any_turn or position.to_play is to_play
                ) and position.rules_state.guarded == self.rules_state.guarded
                if times == _REPETITIONS_FOR_NO_RESULT:
                    break
        return times

    def _ko_bans(self) -> Points:
        board, color = self.board, self.to_play
        if self.rules_state.phase:
            now = (board.black, board.white, color)
            return sum({taken[3] for taken in self.rules_state.kos_taken if taken[:3] == now})
        if self.rules.ko is Ko.SIMPLE or ((stone := self._new_stone()) and not stone & board.atari):
            return board.ko

        # A move can only repeat a board that had one more of our stones, unless it is a suicide.
        own, _ = board.sides(color)
        suspects = 0
        for position in self._could_have_held(color, own, and_more=True):
            extra = position.board.sides(color)[0] ^ own
            if extra.bit_count() == 1:
                suspects |= extra
        if self.rules.suicide and own & board.atari:
            suspects |= board.empty ^ board.playable(color, suicide=False)
        banned = board.ko
        if suspects:
            for point in board.grid.points_in(suspects & board.playable(color, suicide=self.rules.suicide) & ~banned):
                if self._times_seen(board.play(color, point), color.opponent):
                    banned |= board.grid.bit[point]
        return banned


def _with_member(pieces: tuple[frozenset[Hashable], ...], member: Hashable) -> tuple[frozenset[Hashable], ...]:
    if pieces and len(pieces[-1]) < _STRETCH:
        return (*pieces[:-1], pieces[-1] | {member})
    return (*pieces, frozenset({member}))
