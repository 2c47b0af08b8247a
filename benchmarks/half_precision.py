"""`python -m benchmarks.half_precision NET...`: the fp16 graphs' error against fp32, with every result rounded."""

import argparse
import asyncio

from pyengine import open_engine
from pyengine.graph import FORMS, Graph, GraphOptions, build_graph
from pyengine.inference.backend import DeviceInfo
from pyengine.inference.evaluator import Evaluator, EvaluatorParams
from pyengine.measuring.accuracy import compare, play_positions, table
from pyengine.model.downloads import find_network
from pyengine.model.header import NetHeader
from pyengine.model.reader import read_network
from pyengine.model.tensors import Inputs, Outputs
from pyengine.search.params import SearchParams
from tests.graph.half import rounding_session
from tests.graph.running import run


class RoundingBackend:
    lanes = batch_size = 1
    max_batch_size = None

    def __init__(self, header: NetHeader, graph: Graph) -> None:
        self.header = header
        self.devices = [self]
        self.info = DeviceInfo("cpu", "rounding", "fp16", 1, graph.form)
        self._graph = graph
        self._session = rounding_session(graph)

    def submit(self, batch: Inputs) -> asyncio.Future[Outputs]:
        return asyncio.ensure_future(asyncio.to_thread(run, self._graph, batch, self._session))


async def measure(name: str, size: int, count: int) -> None:
    network = read_network(find_network(name).read_bytes(), name)
    async with open_engine(name, {"useFP16": False}) as reference:
        positions = await play_positions(reference, size, count, SearchParams())
        for form in FORMS:
            graph = build_graph(network, size, size, GraphOptions(form, "fp16", scale8=True))
            half = Evaluator(RoundingBackend(network.header, graph), EvaluatorParams(), 0)
            errors = await compare(half, reference.evaluator, positions, None)
            print(f"{name}, {form} form, {count} positions on {size}x{size}", *table(errors), sep="\n", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nets", nargs="+", metavar="NET")
    parser.add_argument("--size", type=int, default=19)
    parser.add_argument("--positions", type=int, default=100)
    args = parser.parse_args()
    for net in args.nets:
        asyncio.run(measure(net, args.size, args.positions))
