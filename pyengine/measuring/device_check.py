"""A check of every way in which a device can run a network: whether it gives the known answer, and how fast."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from time import perf_counter

import numpy as np

from pyengine.graph import Graph
from pyengine.inference.devices import known_answer
from pyengine.inference.devices.host import Host, S
from pyengine.inference.devices.sessions import Session
from pyengine.model.tensors import Inputs, Outputs

_IN_FLIGHT = 2  # batches, as in a search


@dataclass(frozen=True, slots=True)
class SetupCheck:
    """How one setup did. One that failed, or answered wrongly, has a `fault` and no speed."""

    provider: str
    precision: str
    form: str
    capture: bool
    batch: int
    evaluations_per_second: float | None = None
    fault: str | None = None


async def check_setups(host: Host[S], setups: Iterable[S], seconds: float) -> AsyncIterator[SetupCheck]:
    """Check each setup on the host's first board, and time it for so many seconds. Raises if the CPU cannot answer."""
    graph, reference = await _open(host, host.reference)
    with closing(reference):
        known = graph.split(await reference.run(known_answer.question(host.model.header, graph, 1)))
    for setup in setups:
        check = SetupCheck(setup.provider, setup.precision, setup.graph.form, setup.has_fixed_batch, setup.batch_size)
        try:
            yield replace(check, evaluations_per_second=round(await _speed(host, setup, known, seconds), 2))
        except Exception as error:  # each host has its own kinds, and the next setup may work
            yield replace(check, fault=str(error) or type(error).__name__)


async def _open(host: Host[S], setup: S) -> tuple[Graph, Session]:
    graph = host.graph(*host.board, setup.graph)
    return graph, await host.open_trial(setup, graph, lambda: asyncio.sleep(0))


async def _speed(host: Host[S], setup: S, known: Outputs, seconds: float) -> float:
    graph, session = await _open(host, setup)
    with closing(session):
        question = known_answer.question(host.model.header, graph, setup.batch_size)
        # A first run warms up. With graph capture it also records, and it is the replay that has to be right.
        await session.run(replace(question, spatial=np.ones_like(question.spatial)))
        known_answer.require_same(graph.split(await session.run(question)), known, setup.lowest_precision)
        started = perf_counter()
        runs = await asyncio.gather(*(_keep_busy(session, question, started + seconds) for _ in range(_IN_FLIGHT)))
        return sum(runs) * setup.batch_size / (perf_counter() - started)


async def _keep_busy(session: Session, batch: Inputs, until: float) -> int:
    runs = 0
    while not runs or perf_counter() < until:
        await session.run(batch)
        runs += 1
    return runs
