"""Visits per second for each number of leaves in flight, and which number plays best.

The estimate of Elo is that of KataGo's benchmark, in its playutils.cpp.
"""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, replace
from math import log2
from time import monotonic

from pyengine.config import setting
from pyengine.engine import AsyncEngine
from pyengine.go import Game, Position
from pyengine.inference.evaluator import Question
from pyengine.search.driver import Plan
from pyengine.search.params import Limits, SearchParams

MAX_THREADS = 4096
_ELO_PER_DOUBLING = 250
_GAME_LENGTH_PER_POINT = 0.6
_SECONDS_PER_POSITION = 0.6  # what the number of visits is chosen for, where none is given
_LEAST_VISITS, _MOST_VISITS = 32, 800


@dataclass(frozen=True, slots=True)
class BenchmarkParams:
    """The size of a benchmark, and the time for a move that its advice assumes."""

    visits: int | None = setting(None, 2, 10**9)  # unset: by the device's speed
    positions: int = setting(10, 1, 100_000)
    seconds_per_move: float = setting(5.0, 0.001, 10**6)  # the pace of play that the recommendation is for


@dataclass(frozen=True, slots=True)
class Measurement:
    """What has been measured with one number of leaves in flight."""

    threads: int
    positions: int
    positions_done: int = 0
    visits: int = 0
    evaluations: int = 0
    batches: int = 0
    seconds: float = 0.0

    @property
    def is_complete(self) -> bool:
        return self.positions_done == self.positions

    @property
    def visits_per_second(self) -> float:
        return self.visits / self.seconds

    def elo(self, seconds_per_move: float) -> float:
        """The estimated strength, in Elo.

        Speed gains strength. Each leaf in flight costs some, and less the longer the search is.
        """
        cost_per_thread: float = 7 * (1600 / (800 + self.visits_per_second * seconds_per_move)) ** 0.85
        return _ELO_PER_DOUBLING * log2(self.visits_per_second) - self.threads * cost_per_thread

    def __str__(self) -> str:
        """KataGo's line, which scripts parse."""
        return (
            f"numSearchThreads = {self.threads:2}: {self.positions_done} / {self.positions} positions, "
            f"visits/s = {self.visits_per_second:.2f} nnEvals/s = {self.evaluations / self.seconds:.2f} "
            f"nnBatches/s = {self.batches / self.seconds:.2f} "
            f"avgBatchSize = {self.evaluations / max(self.batches, 1):.2f} ({self.seconds:.1f} secs)"
        )


class Benchmark:
    """Times searches with different numbers of leaves in flight.

    Run nothing else on the engine meanwhile: this empties its cache before each search.
    """

    def __init__(self, engine: AsyncEngine, search: SearchParams, params: BenchmarkParams) -> None:
        self.results: list[Measurement] = []  # the first is the baseline
        self.visits = params.visits or _MOST_VISITS
        self._engine = engine
        self._search = search
        self._params = params
        self._positions: list[Position] = []

    @property
    def best(self) -> Measurement:
        return max(self.results, key=lambda each: each.elo(self._params.seconds_per_move))

    async def prepare(self, game: Game) -> None:
        """Take positions from all through the game, build their graph, and settle on a number of visits."""
        positions, count = self._engine.as_network_sees(game, self._search).positions, self._params.positions
        self._positions = [positions[len(positions) * (2 * part + 1) // (2 * count)] for part in range(count)]
        await self._engine.evaluator.evaluate(positions[0], Question(symmetry=0, profile=self._search.profile))
        if self._params.visits is None:
            trial = await self._time(self._positions[0], None, Limits(max_time=_SECONDS_PER_POSITION))
            self.visits = min(max(trial.visits, _LEAST_VISITS), _MOST_VISITS)

    async def run(self, thread_counts: Sequence[int] | None = None) -> AsyncIterator[Measurement]:
        """Yield the tally after each position. Without counts, double the count until that has twice been no gain."""
        for threads in thread_counts or [1 << power for power in range(MAX_THREADS.bit_length())]:
            if not thread_counts and self.results and threads > min(4 * self.best.threads, self.visits):
                return
            total = Measurement(threads, len(self._positions))
            for position in self._positions:
                one = await self._time(position, threads, Limits(max_visits=self.visits))
                total = replace(total, **{name: getattr(total, name) + getattr(one, name) for name in _TALLIED})
                if total.is_complete:
                    self.results.append(total)
                yield total

    def elo_gain(self, result: Measurement) -> float:
        return result.elo(self._params.seconds_per_move) - self.results[0].elo(self._params.seconds_per_move)

    def line(self, result: Measurement) -> str:
        """A measurement, as KataGo prints it."""
        gain = "baseline" if result is self.results[0] else f"{self.elo_gain(result):+.0f}"
        return f"{result} (EloDiff {gain})"

    def recommendation(self) -> list[str]:
        """The closing lines, which name the best number."""
        lines = [
            f"Twice the speed is worth about {_ELO_PER_DOUBLING} Elo. A thread costs about 7 Elo at 800 visits, "
            f"and 2 at 5000. So, roughly, at {self._params.seconds_per_move:g} seconds a move:"
        ]
        for result in self.results:
            gain = "(baseline)" if result is self.results[0] else f"{self.elo_gain(result):+5.0f} Elo"
            lines.append(f"numSearchThreads = {result.threads:2}: {gain}{' (recommended)' * (result is self.best)}")
        return lines

    async def _time(self, position: Position, threads: int | None, limits: Limits) -> Measurement:
        engine, evaluator = self._engine, self._engine.evaluator
        engine.forget()
        params = replace(self._search, num_search_threads=threads, min_playouts_per_thread=0)
        search = engine.new_search(position, Plan(params, position.to_play), reuse_tree=False)
        started, rows, batches = monotonic(), evaluator.rows_run, evaluator.batches_run
        await engine.run(search, limits)
        seconds = max(monotonic() - started, 1e-6)
        rows, batches = evaluator.rows_run - rows, evaluator.batches_run - batches
        return Measurement(threads or 0, 1, 1, search.visits, rows, batches, seconds)


_TALLIED = ("positions_done", "visits", "evaluations", "batches", "seconds")


async def play_on(engine: AsyncEngine, game: Game, moves: int | None = None) -> Game:
    """Let the network alone add moves to the game, by default until its endgame."""
    for _ in range(int(game.grid.area * _GAME_LENGTH_PER_POINT) if moves is None else moves):
        if (move := await engine.choose_move(game, visits=1)) == "pass":
            break
        game.play(game.to_play, move)
    return game
