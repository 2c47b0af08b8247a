"""One setup in use."""

from collections.abc import Awaitable, Sequence
from dataclasses import replace
from typing import Generic

from pyengine.graph import Graph, GraphOptions, OnnxFile
from pyengine.inference.backend import InferenceError
from pyengine.inference.devices import known_answer
from pyengine.inference.devices.host import Host, S, Workers
from pyengine.inference.devices.sessions import Session, Sessions
from pyengine.model.tensors import Floats


class SetupRunner(Generic[S]):
    """Runs batches with one setup, on sessions that have given the known answer. It costs nothing until it is used."""

    def __init__(self, host: Host[S], setup: S) -> None:
        self.setup = setup
        self.workers: Workers | None = None
        self._host = host
        self._has_passed: set[GraphOptions] = set()
        self._wrong_forms: set[str] = set()
        graphs = [replace(setup.graph, form=form) for form in setup.forms]
        self.sessions = Sessions(host.model, graphs, host.graph, self._open, host.budget(setup), setup.most_rows)

    def close(self) -> None:
        self.sessions.close()
        if self.workers:
            self.workers.close()

    async def _open(self, graph: Graph) -> Session:
        """Open a session, and check the graph itself: a GPU picks its kernels by shape, and the check warms it up."""
        host, setup = self._host, self.setup
        if graph.form in self._wrong_forms:
            raise InferenceError("it gives wrong answers")
        workers = self.workers = self.workers or await host.start(setup)
        is_reference = graph.form == "plain" or isinstance(host.model, OnnxFile)
        if setup.is_exact and (is_reference or graph.options in host.passes):
            return await workers.open(graph, _no_check)

        # Where the CPU is slow, a graph that has passed on one board need only agree with itself on the others.
        plain = host.graph(graph.width, graph.height, host.reference.graph)
        asked: Awaitable[Floats] | None = None
        if not (host.is_cpu_too_slow and graph.options in self._has_passed):
            asked = workers.run_on_cpu(plain, known_answer.question(host.model.header, plain, 1))

        async def check(session: Session, sizes: Sequence[int]) -> None:
            known = None
            for rows in sizes:
                answer = graph.split(await session.run(known_answer.question(host.model.header, graph, rows)))
                known = known or (plain.split(await asked) if asked else answer)
                try:
                    known_answer.require_same(answer, known, setup.lowest_precision)
                except InferenceError:
                    if setup.is_exact:
                        self._wrong_forms.add(graph.form)
                    raise

        session = await workers.open(graph, check)
        if graph.width >= known_answer.WIDTH and graph.height >= known_answer.HEIGHT:
            (host.passes if setup.is_exact else self._has_passed).add(graph.options)
        return session


async def _no_check(_session: Session, _sizes: Sequence[int]) -> None:
    pass
