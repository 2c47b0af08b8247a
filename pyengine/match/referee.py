"""One game between two running engines."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from time import monotonic

from pyengine.go import BLACK, NAMED_RULES, WHITE, Color, Game, Points, Position, Scoring, Status, life
from pyengine.go.counting import count_game
from pyengine.go.game import describe_margin
from pyengine.match.clock import RefereeClock
from pyengine.match.player import EngineProcess, Fault, Refusal, Silence
from pyengine.match.settings import MatchSettings

_KGS_RULES = {"chinese-kgs": "chinese", "japanese": "japanese", "aga": "aga", "new-zealand": "new_zealand"}


class Ending(StrEnum):
    """The ways in which a game ends."""

    COUNT = "count"
    RESIGNATION = "resignation"
    TIME = "time"
    FORFEIT = "forfeit"
    REPETITION = "repetition"
    MOVE_LIMIT = "move limit"


@dataclass(frozen=True, slots=True)
class GameResult:
    """A game's result, and how it came about."""

    result: str  # as SGF writes it
    ending: Ending
    explanation: str


class _Decided(Exception):
    def __init__(self, result: str, ending: Ending, explanation: str) -> None:
        self.verdict = GameResult(result, ending, explanation)


async def prepare(player: EngineProcess, settings: MatchSettings) -> list[str]:
    """Start the engine if need be, and set up an empty board. Gives what it could not be told. Raises a `Fault`."""
    await player.start()
    width, height = settings.size
    await player.ask(f"boardsize {width}" if width == height else f"rectangular_boardsize {width} {height}")
    await player.ask("clear_board")
    untold = []
    options = settings.rules.options()
    kgs_name = next((kgs for name, kgs in _KGS_RULES.items() if NAMED_RULES[name].options() == options), None)
    if player.knows("kata-set-rules"):
        await player.ask(f"kata-set-rules {json.dumps(options, separators=(',', ':'))}")
    elif player.knows("kgs-rules") and kgs_name:
        await player.ask(f"kgs-rules {kgs_name}")
    else:
        untold.append("the rules")
    await player.ask(f"komi {settings.rules.komi:g}")
    if control := settings.time_control:
        if player.knows("kata-time_settings"):
            await player.ask(f"kata-time_settings {control}")
        elif player.knows("time_settings"):
            await player.ask(f"time_settings {control.as_plain_gtp()}")
        else:
            untold.append("the clock")
    return untold


class MatchReferee:
    """Plays one game between two engines, checking each move and the clocks."""

    def __init__(self, settings: MatchSettings, players: Mapping[Color, EngineProcess]) -> None:
        self.game: Game = settings.new_game()
        self._settings = settings
        self._players = players
        control = settings.time_control
        self._clocks = {color: RefereeClock(control) for color in Color} if control else {}

    async def play(self, opening: list[str]) -> GameResult:
        try:
            for vertex in opening:
                color = self.game.to_play
                self.game.play(color, vertex)
                for player in self._players.values():
                    await player.ask(f"play {color} {vertex}")
            await self._play_until_passes("genmove")
            return await self._count()
        except _Decided as decided:
            return decided.verdict
        except Fault as fault:
            loser = BLACK if fault.player is self._players[BLACK] else WHITE
            return GameResult(f"{loser.opponent}+F", Ending.FORFEIT, f"{loser.name.title()} {fault}.")

    async def _play_until_passes(self, command: str) -> None:
        game = self.game
        start = len(game.moves)
        while len(game.moves) < start + 2 or game.position.status is Status.PLAYING:
            if len(game.moves) >= self._settings.max_moves:
                raise _Decided("Void", Ending.MOVE_LIMIT, f"Not over after {len(game.moves)} moves.")
            await self._take_turn(command)
            if game.position.status is Status.NO_RESULT:
                raise _Decided("Void", Ending.REPETITION, "The position keeps repeating.")

    async def _take_turn(self, command: str) -> None:
        color = self.game.to_play
        player = self._players[color]
        vertex = await self._ask_move(color, command if player.knows(command) else "genmove")
        if vertex.lower() == "resign":
            raise _Decided(f"{color.opponent}+R", Ending.RESIGNATION, f"{color.name.title()} resigned.")
        try:
            self.game.play(color, vertex[:40])
        except ValueError as error:
            raise Fault(player, f"made an illegal move ({error})") from None
        await self._players[color.opponent].ask(f"play {color} {self.game.moves[-1][1]}")

    async def _ask_move(self, color: Color, command: str) -> str:
        player, clock = self._players[color], self._clocks.get(color)
        if clock is None:
            return await player.ask(f"{command} {color}")
        if player.knows("time_left"):
            await player.ask(f"time_left {color} {clock.time_left(extended=player.knows('kata-time_settings'))}")
        started = monotonic()
        with suppress(Silence):
            vertex = await player.ask(f"{command} {color}", clock.available)
            if (spent := monotonic() - started) <= clock.available:
                clock.spend(spent)
                return vertex
        raise _Decided(f"{color.opponent}+T", Ending.TIME, f"{color.name.title()} ran out of time.")

    async def _count(self) -> GameResult:
        game, stopped = self.game, self.game.position
        is_area = game.rules.scoring is Scoring.AREA
        if is_area and not game.rules.friendly_pass_ok:
            return GameResult(describe_margin(stopped.white_score()), Ending.COUNT, "Counted as the board stands.")

        dead, is_disputed = await self._dead_stones()
        counted, remark = stopped, ""
        if is_disputed:
            remark = f"The engines disagreed on the dead stones after move {len(game.moves)}, and played on. "
            await self._play_until_passes("kgs-genmove_cleanup")
            dead, _ = await self._dead_stones()
            if is_area:
                counted = game.position
            else:  # playing on must cost no territory, so it only shows which stones were dead
                dead = _lost_since(stopped, game.position, dead)
        vertices = " ".join(game.grid.vertices[point] for point in game.grid.points_in(dead))
        result = count_game(counted, dead).result
        return GameResult(result, Ending.COUNT, f"{remark}Dead stones: {vertices or 'none'}.")

    async def _dead_stones(self) -> tuple[Points, bool]:
        """The stones that every engine with an opinion calls dead, and whether that leaves any in doubt."""
        grid, board = self.game.grid, self.game.position.board
        opinions = []
        for player in self._players.values():
            with suppress(Refusal, ValueError):
                named = grid.set_of(map(grid.parse, (await player.ask("final_status_list dead")).split()))
                opinions.append(sum(grid.flood(named & stones, stones) for stones in (board.black, board.white)))
        if not opinions:
            return 0, True
        return opinions[0] & opinions[-1], opinions[0] != opinions[-1]


def _lost_since(before: Position, after: Position, dead: Points) -> Points:
    """The stones of `before` that lie in the opponent's area in the end."""
    black, white = life.area(after.board.edited(empty=dead), suicide=after.rules.suicide)
    return before.board.black & white | before.board.white & black
