"""The seam between the device layer and the place where it runs."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from pyengine.graph import FORMS, Graph, GraphOptions, Model
from pyengine.inference.devices.memory import Store
from pyengine.inference.devices.sessions import Session, rows_that_fit
from pyengine.model.tensors import Floats, Inputs


@dataclass(frozen=True, slots=True, kw_only=True)
class Setup:
    """One way to run a network: a device, a graph and a batch size. A host adds what it needs to open one."""

    provider: str
    device: str  # as the user is told. Setups on one device stand in for each other before any other does
    is_exact: bool  # its arithmetic is the same on every machine, so its plain form is the known answer
    graph: GraphOptions
    precision: str = "fp32"
    has_free_form: bool = False  # the plain form may stand in where the tuned one is too large or wrong
    batch_size: int = 1
    batch_sizes: tuple[int, ...] = ()  # those that tuning tries, ascending
    has_fixed_batch: bool = False  # a session cannot run a larger batch than it was opened for
    lanes: int = 1  # batches that run at the same time
    parallelism: float = 1  # the speed of all lanes over that of the one that is timed

    @property
    def name(self) -> str:
        layout = "" if self.graph.transformer_nhwc else ", channels first"
        return f"{self.device}, {self.precision}, {self.graph.form} form{layout}"

    @property
    def forms(self) -> tuple[str, ...]:
        may_be_plain = self.has_free_form and self.precision != "int8"
        return FORMS if may_be_plain and self.graph.form == "tuned" else (self.graph.form,)

    @property
    def lowest_precision(self) -> str:
        """The precision by which its answers are judged."""
        return self.precision

    def most_rows(self, graph: Graph) -> int:
        """The largest batch that one run takes."""
        return min(self.batch_size, rows_that_fit(graph)) if self.has_fixed_batch else rows_that_fit(graph)


S = TypeVar("S", bound=Setup)

Check = Callable[[Session, Sequence[int]], Awaitable[None]]
"""Raises `InferenceError` unless a session gives the known answer in batches of these sizes."""
Pause = Callable[[], Awaitable[None]]


class Workers(Protocol):
    """The threads or web workers of one setup."""

    async def open(self, graph: Graph, check: Check) -> Session:
        """Load a graph, and put it through `check` at the batch sizes that it will run."""

    def run_on_cpu(self, graph: Graph, batch: Inputs) -> Awaitable[Floats]:
        """Load a graph on the CPU for one batch. It has started when this returns, and need not be awaited."""

    def close(self) -> None: ...


class Host(Protocol[S]):
    """What one of a network's devices may use on this machine, under the user's settings."""

    model: Model
    board: tuple[int, int]  # the size that is loaded first, and timed
    setups: Sequence[S]  # the likeliest to be best first
    reference: S  # the plain form on the CPU
    tunings: Store | None  # none where tuning is off
    passes: set[GraphOptions]  # the graphs that have given the known answer on an exact device
    is_cpu_too_slow: bool  # to work out a known answer for more than one size of board

    def fingerprint(self) -> object:
        """All that a tuning depends on besides the setups: hardware, software and settings. Its `repr` is hashed."""

    def graph(self, width: int, height: int, options: GraphOptions) -> Graph: ...

    def budget(self, setup: S) -> int:
        """The bytes of weights that the setup's sessions may hold together."""

    async def start(self, setup: S) -> Workers: ...

    async def open_trial(self, setup: S, graph: Graph, pause: Pause) -> Session:
        """Load a graph apart from the engine's own workers, awaiting `pause` between its slow steps."""

    def warn(self, message: str) -> None: ...
