"""8-bit projections, and the compact copy of a network: what each costs in accuracy, and who gets them."""

import asyncio
from contextlib import closing

import numpy as np
import pytest

from pyengine import open_engine
from pyengine.config import Config
from pyengine.go.ladders import LadderReader
from pyengine.graph import GraphOptions, build_graph, read_model
from pyengine.hosting.compact import compact_copy
from pyengine.inference.devices import known_answer
from pyengine.inference.native import NativeBackend, runtime
from pyengine.launch import offer_networks
from pyengine.lineup import STRONG
from pyengine.model.batching import pack_batch
from pyengine.model.features import InputOptions, encode
from pyengine.model.reader import NetError
from pyengine.records import load_records
from tests.browser.pages import ROOT
from tests.graph.running import NETWORKS, loaded, run, session
from tests.random_network import RandomNetwork, random_inputs

GAME = load_records(ROOT / "web/src/app/sample.sgf")[0].game()
LEAD_IN_POINTS = 20


def random_network(name):
    net = RandomNetwork(**NETWORKS[name])
    return net, read_model(net.binary(), name)


def leads(network, options):
    graph, reader = build_graph(network, GAME.grid.width, GAME.grid.height, options), LadderReader(GAME.grid)
    opened = session(loaded(graph))
    positions = GAME.positions[:: len(GAME.positions) // 12]
    batches = [pack_batch(GAME.grid, [encode(each, InputOptions(), reader)], [0]) for each in positions]
    return LEAD_IN_POINTS * np.array([run(graph, batch, opened).score[0, 2] for batch in batches])


@pytest.mark.parametrize("unsigned", [True] + [False] * (not runtime.signed_products_overflow()))
@pytest.mark.parametrize("name", ["attention", "grouped_queries", "mixed", "board tip on a transformer"])
def test_int8_stays_near_the_true_answers(name, unsigned):
    net, read = random_network(name)
    graph = build_graph(read, 9, 6, GraphOptions(precision="int8", unsigned_weights=unsigned))
    batch = random_inputs(9, 6, metadata=net.metadata)
    found, true = run(graph, batch), net.outputs(batch)
    assert "DynamicQuantizeMatMul" in {node.op_type for node in loaded(graph).graph.node}
    for head in ("policy", "value", "score", "ownership"):
        assert np.abs(getattr(found, head) - getattr(true, head)).max() < 0.05 * np.abs(getattr(true, head)).max()


def test_only_a_transformers_tuned_form_has_int8():
    def precision(name, form):
        return build_graph(random_network(name)[1], 5, 5, GraphOptions(form, "int8")).options.precision

    assert [precision("attention", "tuned"), precision("attention", "plain"), precision("MISH", "tuned")] == [
        "int8",
        "fp32",
        "fp32",
    ]


def test_the_strong_networks_leads_in_int8_and_from_its_compact_copy(net_path):
    original = net_path("b10c384").read_bytes()
    network, compact = read_model(original, "b10c384"), compact_copy(original)
    exact = leads(network, GraphOptions())
    in_int8 = leads(network, GraphOptions(precision="int8", unsigned_weights=True))
    assert 0 < np.abs(in_int8 - exact).mean() < 0.4
    assert 0 < np.abs(leads(read_model(compact, "compact"), GraphOptions()) - exact).mean() < 0.05
    assert len(compact) < 20e6


def test_a_compact_copy_that_is_cut_off_is_refused(net_path):
    with pytest.raises(NetError, match="truncated"):
        read_model(compact_copy(net_path("b6c96").read_bytes())[:1_000_000], "the copy")


@pytest.mark.parametrize(
    ("setting", "named", "chosen"), [("auto", "fp32", "int8"), ("true", "int8", "int8"), ("false", "fp32", "fp32")]
)
def test_a_network_that_is_named_stays_exact_unless_the_config_says_otherwise(net_path, setting, named, chosen):
    async def precisions():
        path = net_path("b7c96h3tfrs-test5-cnorm.bin.gz")
        async with open_engine(path, {"onnxInt8": setting}) as engine:
            offer_networks(engine, "b6c96", [STRONG.name], lambda _: path)
            await engine.lineup.fetch(STRONG)
            return [each.info.precision for each in engine.lineup.engines]

    assert asyncio.run(precisions()) == [named, chosen]


def test_int8_that_misses_the_known_answer_gives_way_to_fp32(monkeypatch, caplog):
    _, read = random_network("attention")
    monkeypatch.setattr("pyengine.graph.quantized._STEPS", 300)  # which overflows a byte

    async def precision():
        with closing(NativeBackend(read)) as first, closing(NativeBackend(read, beside=first)) as backend:
            assert backend.info.precision == "int8"
            await backend.devices[0].submit(known_answer.question(read.header, build_graph(read, 9, 9, "plain"), 1))
            return backend.info.precision

    assert asyncio.run(precision()) == "fp32"
    assert "wrong answers" in caplog.text


def test_int8_for_a_network_that_has_none_draws_a_warning(caplog):
    NativeBackend(random_network("MISH")[1], Config({"onnxInt8": True})).close()
    assert "onnxInt8 has no effect" in caplog.text
