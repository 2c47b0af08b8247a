"""A host whose devices are as slow, wrong, lost or hanging as a test says. Its graphs really run, on the CPU."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from pyengine.graph import OUTPUT, GraphOptions, build_graph
from pyengine.inference.devices.host import Setup
from pyengine.inference.devices.sessions import closing_on_failure
from pyengine.model.reader import read_network
from tests.graph.running import loaded, session
from tests.random_network import RandomNetwork

NET = RandomNetwork(blocks=["ordinary"])
NETWORK = read_network(NET.binary(), "net")


def setup(device, form="plain", precision="fp32", **fields):
    """The device "CPU" is exact."""
    fields = {"batch_size": 2, "batch_sizes": (2, 4, 8, 16)} | fields
    graph = GraphOptions(form)
    return Setup(provider=device, device=device, is_exact=device == "CPU", graph=graph, precision=precision, **fields)


@dataclass(frozen=True)
class Run:
    device: str
    precision: str
    form: str
    width: int
    rows: int
    is_trial: bool


class Store:
    text = None

    def load(self):
        return self.text

    def save(self, text):
        self.text = text


@dataclass
class FakeHost:
    """`seconds` gives the time of a run on `clock`. `spoil` may change its answer, raise, or return an awaitable."""

    setups: list
    seconds: Callable = lambda run: 0.01 * run.rows
    spoil: Callable = lambda run, answer: answer
    tunings: Store = field(default_factory=Store)
    driver: str = "1"
    passes: set = field(default_factory=set)
    runs: list = field(default_factory=list)
    open_now: list = field(default_factory=list)  # workers and trials
    warnings: list = field(default_factory=list)
    clock: float = 0.0
    model = NETWORK
    board = (9, 9)
    reference = setup("reference")
    is_cpu_too_slow = False

    def fingerprint(self):
        return self.driver

    def graph(self, width, height, options):
        return _graph(width, height, options)[0]

    def budget(self, setup):
        return 10**9

    async def start(self, setup):
        return _Workers(self, setup)

    async def open_trial(self, setup, graph, pause):
        self.open_now.append(trial := _Session(self, setup, graph, is_trial=True))
        return trial

    def warn(self, message):
        self.warnings.append(message)


@cache
def _graph(width, height, options):
    graph = build_graph(NETWORK, width, height, options)
    return graph, session(loaded(graph))


class _Workers:
    def __init__(self, host, setup):
        self.host, self.setup = host, setup
        host.open_now.append(self)

    async def open(self, graph, check):
        with closing_on_failure(opened := _Session(self.host, self.setup, graph)):
            await check(opened, [1, self.setup.batch_size])
        return opened

    def run_on_cpu(self, graph, batch):
        return asyncio.ensure_future(_Session(self.host, self.host.reference, graph).run(batch))

    def close(self):
        if self in self.host.open_now:
            self.host.open_now.remove(self)


class _Session:
    def __init__(self, host, setup, graph, is_trial=False):
        self.host, self.setup, self.graph, self.is_trial = host, setup, graph, is_trial

    async def run(self, batch):
        await asyncio.sleep(0)
        host, graph = self.host, self.graph
        answer = _graph(graph.width, graph.height, graph.options)[1].run([OUTPUT], graph.feeds(batch))[0]
        run = Run(self.setup.device, self.setup.precision, graph.form, graph.width, len(batch.spatial), self.is_trial)
        host.runs.append(run)
        if self.setup.device == "reference":
            return answer
        host.clock += host.seconds(run)
        answer = host.spoil(run, answer)
        return await answer if asyncio.isfuture(answer) else answer

    def close(self):
        if self.is_trial:
            self.host.open_now.remove(self)
