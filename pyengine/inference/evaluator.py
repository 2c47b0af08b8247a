"""Positions in, evaluations out: the cache, the symmetries and the batching that all searches share."""

import asyncio
import random
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial

import numpy as np

from pyengine.config import setting
from pyengine.go import Grid, Position, Rules
from pyengine.go.ladders import LadderReader
from pyengine.inference.backend import Backend, InferenceError, require_finite
from pyengine.inference.cache import EvaluationCache
from pyengine.inference.dispatch import Deliver, Dispatcher
from pyengine.model.batching import pack_batch
from pyengine.model.decoding import Evaluation, OutputOptions, Row, decode
from pyengine.model.features import InputOptions, encode
from pyengine.model.profiles import Profile, metadata_inputs
from pyengine.model.symmetry import SYMMETRIES
from pyengine.model.tensors import Floats, Inputs, Outputs


@dataclass(frozen=True, slots=True)
class EvaluatorParams:
    """The settings of the evaluator, under KataGo's names."""

    nn_randomize: bool = True
    nn_rand_seed: str | None = None
    nn_forced_symmetry: int | None = setting(None, 0, SYMMETRIES - 1)
    nn_max_batch_size: int | None = setting(None, 1, 65536)
    nn_cache_size_power_of_two: int = setting(48, -1, 48)  # the memory budget holds as well


@dataclass(frozen=True, slots=True)
class Question:
    """How to ask the network about a position."""

    inputs: InputOptions = field(default_factory=InputOptions)
    outputs: OutputOptions = field(default_factory=OutputOptions)
    ownership: bool = True
    symmetry: int | None = None  # naming one goes past the cache
    profile: Profile | None = None  # other networks than human-style ones ignore it
    kind: Hashable = field(init=False)

    def __post_init__(self) -> None:
        # As in KataGo, a position reached by other moves shares its answer, unless one is asked with no history at all.
        inputs = replace(self.inputs, max_history=min(self.inputs.max_history, 1))
        object.__setattr__(self, "kind", repr((inputs, self.outputs, self.profile)))  # a string remembers its hash


class Request:
    """One position on its way through the network."""

    __slots__ = ("error", "is_pending", "key", "notify", "position", "question", "result")

    def __init__(self, position: Position, question: Question, notify: Callable[[], None]) -> None:
        self.position = position
        self.question = question
        self.notify: Callable[[], None] | None = notify
        self.key: Hashable = None
        self.result: Evaluation | None = None
        self.error: Exception | None = None
        self.is_pending = True

    @property
    def is_wanted(self) -> bool:
        return self.notify is not None and self.is_pending

    @property
    def board(self) -> Grid:
        return self.position.board.grid

    def answer(self) -> Evaluation:
        """The evaluation, once it is no longer pending. Raises `InferenceError` if the device failed."""
        if self.result is None:
            raise self.error or RuntimeError("The request is still pending")
        return self.result

    def fail(self, error: Exception) -> None:
        self.error, self.is_pending = error, False
        if self.notify:
            self.notify()

    def withdraw(self) -> None:
        """Stop waiting for the answer."""
        self.notify = None


class Evaluator:
    """Evaluates positions with one network, from its cache or in batches."""

    def __init__(self, backend: Backend, params: EvaluatorParams, cache_bytes: int) -> None:
        self.backend = backend
        self.header = backend.header
        self.rows_run = 0
        self.batches_run = 0
        self._params = params
        power = params.nn_cache_size_power_of_two
        self._cache = EvaluationCache(cache_bytes, 0 if power < 0 else 1 << power)
        self._random = random.Random(params.nn_rand_seed)
        self._named_rules: tuple[Rules | None, str] = (None, "")
        self._ladder_reader = lru_cache(maxsize=4)(LadderReader)  # one for each board size in use
        self._dispatcher = Dispatcher(backend.devices, self._pack, params.nn_max_batch_size)

    @property
    def max_batch_size(self) -> int:
        return self._dispatcher.max_batch_size

    @property
    def capacity(self) -> int:
        """How many positions in flight keep every device busy."""
        return self._dispatcher.capacity

    def speed(self, area: int) -> float | None:
        """The evaluations a second to expect on a board of so many points. None until batches have been timed."""
        return self._dispatcher.points_per_second / area or None

    def clear_cache(self) -> None:
        self._cache.clear()

    def request(self, position: Position, question: Question, notify: Callable[[], None]) -> Request:
        """Ask without waiting. The result is there at once if it was cached; otherwise `notify` tells when it is."""
        request = Request(position, question, notify)
        if question.symmetry is None:
            request.key = (position.identity(), position.board.grid, self._name_of(position.rules), question.kind)
            cached = self._cache.get(request.key)
            if cached is not None and not (question.ownership and cached.kept_ownership is None):
                request.result, request.is_pending = cached, False
                return request
        self._dispatcher.add(request)
        return request

    async def evaluate(self, position: Position, question: Question) -> Evaluation:
        """Evaluate one position. Raises `InferenceError` if the device fails."""
        answered = asyncio.Event()
        request = self.request(position, question, answered.set)
        try:
            if request.is_pending:
                await answered.wait()
        finally:
            request.withdraw()
        return request.answer()

    def _name_of(self, rules: Rules) -> str:
        """Rules are slow to hash, and a search asks with the same ones every time."""
        if rules is not self._named_rules[0]:
            self._named_rules = rules, repr(rules)
        return self._named_rules[1]

    def _pack(self, requests: Sequence[Request]) -> tuple[Inputs, Deliver]:
        grid = requests[0].board
        reader = self._ladder_reader(grid)
        features = [encode(request.position, request.question.inputs, reader) for request in requests]
        rows = [self._row_for(request.position, request.question) for request in requests]
        batch = pack_batch(grid, features, [row.symmetry for row in rows])
        if self.header.takes_metadata:
            batch = replace(batch, metadata=np.stack([self._metadata_for(request) for request in requests]))
        return batch, partial(self._deliver, grid, requests, rows)

    def _row_for(self, position: Position, question: Question) -> Row:
        # A human-style network's second policy is not an optimistic one.
        outputs = replace(question.outputs, policy_optimism=0) if self.header.takes_metadata else question.outputs
        return Row(position, self._symmetry_for(question), outputs, question.ownership)

    def _metadata_for(self, request: Request) -> Floats:
        if request.question.profile is None:
            raise InferenceError(f"{self.header.name} is a human-style network: set humanSLProfile, say to rank_5k")
        return metadata_inputs(request.question.profile, request.position.to_play, request.position.board.grid.area)

    def _symmetry_for(self, question: Question) -> int:
        for symmetry in (question.symmetry, self._params.nn_forced_symmetry):
            if symmetry is not None:
                return symmetry
        return int(self._random.random() * SYMMETRIES) if self._params.nn_randomize else 0

    def _deliver(self, grid: Grid, requests: Sequence[Request], rows: list[Row], outputs: Outputs) -> None:
        evaluations = decode(self.header, grid, require_finite(outputs), rows)
        self.batches_run += 1
        self.rows_run += len(rows)
        for request, evaluation in zip(requests, evaluations, strict=True):
            if not request.is_pending:  # a faster device has overtaken this one
                continue
            if request.key is not None:
                self._cache.put(request.key, evaluation)
            request.result, request.is_pending = evaluation, False
            if request.notify:
                request.notify()
