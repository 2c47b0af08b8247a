"""What lasts from one command to the next."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import replace

from pyengine.config import Config
from pyengine.engine import AsyncEngine, largest_board
from pyengine.go import BLACK, MIN_SIZE, Color, Game, Grid, Rules, grid_of
from pyengine.inference.evaluator import Question
from pyengine.play.player import Player
from pyengine.play.referee import Referee
from pyengine.protocols.gtp.call import Call
from pyengine.protocols.gtp.framing import GtpError
from pyengine.protocols.gtp.settings import GtpSettings, StartParams, first_grid, first_rules
from pyengine.search.clock import Clock, TimeControl


class GtpSession:
    """The state of a GTP connection: the game, the clocks, the settings and the player."""

    def __init__(
        self, engine: AsyncEngine | Awaitable[AsyncEngine], config: Config, log: Callable[[str], None]
    ) -> None:
        self.config = config
        self.settings = GtpSettings.read(config)
        self.start = config.apply(StartParams())
        self.log = log
        self.random = random.Random(self.settings.play.search.search_rand_seed)
        self.clocks: dict[Color, Clock] = {}
        self.seconds_thought = 0.0
        self.may_ponder = False
        self.has_quit = False
        self._largest_board = largest_board(config)
        self.new_game(first_grid(config), first_rules(config))
        self._engine = engine if isinstance(engine, AsyncEngine) else asyncio.ensure_future(engine)

    async def engine(self) -> AsyncEngine:
        """The engine. It waits while the network loads."""
        return self._engine if isinstance(self._engine, AsyncEngine) else await asyncio.shield(self._engine)

    async def referee(self) -> Referee:
        return Referee(await self.engine(), self.settings.play.search)

    async def game_for_network(self) -> Game:
        return (await self.engine()).as_network_sees(self.game, self.settings.analysis)

    def question(self, symmetry: int | None = None) -> Question:
        """The options for an evaluation outside any search."""
        return Question(symmetry=symmetry, profile=self.settings.analysis.profile)

    def grid(self, width: int, height: int) -> Grid:
        """The grid of a board size. Raises `GtpError` for one that this session does not play."""
        widest, tallest = self._largest_board
        if min(width, height) < MIN_SIZE:
            raise GtpError("unacceptable size")
        if width > widest or height > tallest:
            raise GtpError(f"unacceptable size (above {widest}x{tallest}; maxBoardSizeForNNBuffer allows more)")
        return grid_of(width, height)

    def new_game(
        self,
        grid: Grid,
        rules: Rules,
        setup: Iterable[tuple[Color, str]] = (),
        first: Color = BLACK,
        moves: Iterable[tuple[Color, str]] = (),
        *,
        handicap: int | None = None,
        captures: Mapping[Color, int] | None = None,
    ) -> None:
        setup = list(setup)
        game = Game(
            (grid.width, grid.height),
            self._with_forced_komi(rules),
            setup=setup,
            first=first,
            first_turn=len(setup),  # so that a full board is not played with an opening's variety
            handicap=handicap,
            captures=captures,
            cleanup=not self.start.prevent_cleanup_phase,
            black_run_is_handicap=self.start.assume_multiple_starting_black_moves_are_handicap,
        )
        for color, vertex in moves:
            game.play(color, vertex, tolerant=True)
        self.game = game
        self.forget_course()

    def change_rules(self, rules: Rules) -> None:
        if (rules := self._with_forced_komi(rules)) != self.game.rules:
            self.game = self.game.with_rules(rules)
            self.forget_course()

    def forget_course(self) -> None:
        """Make the player forget how the game has been going, by which it resigns, for one."""
        self.player = Player(self.engine, self.random)
        self.may_ponder = False

    def set_clocks(self, control: TimeControl | None) -> None:
        self.clocks = dict.fromkeys(Color, Clock.start(control)) if control else {}

    def reset_clocks(self) -> None:
        self.clocks = {color: Clock.start(clock.control) for color, clock in self.clocks.items()}

    async def warm_up(self) -> None:
        """Before a timed game, load the network and build its graph for this board, so that no clock pays for it."""
        if self.clocks:
            await (await self.engine()).evaluator.evaluate(self.game.position, self.question(symmetry=0))

    def _with_forced_komi(self, rules: Rules) -> Rules:
        komi = self.start.ignore_gtp_and_force_komi
        return rules if komi is None else replace(rules, komi=komi)


Command = Callable[[GtpSession, Call], Awaitable[str | None]]
"""Gives the reply's text, or the last line of a stream. Raises `ValueError` to refuse."""
