"""Each trick of the tuned form: that it is used where it should be, and gives the plain form's numbers."""

from collections import Counter
from dataclasses import replace

import numpy as np
import onnx
import pytest

from pyengine.graph import GraphOptions, build_graph
from pyengine.inference.bridge.planning import weight_budget
from pyengine.model.reader import read_network
from tests.graph.running import NETWORKS, run
from tests.random_network import RandomNetwork, assert_same_outputs, random_inputs

DEVICES = ["cpu", "wasm", "gpu"]


def random_network(**traits):
    return read_network(RandomNetwork(**traits).binary(), "net")


def tuned_as_plain(network, width, height, tolerance=2e-4, rows=3, **options):
    """The tuned graph, once it has given the plain one's answers."""
    tuned, plain = (build_graph(network, width, height, GraphOptions(form, **options)) for form in ("tuned", "plain"))
    batch = random_inputs(width, height, rows=rows, metadata=network.header.takes_metadata)
    assert_same_outputs(run(tuned, batch), run(plain, batch), tolerance)
    return tuned


def operators(graph):
    return Counter(node.op_type for node in onnx.load_from_string(graph.model).graph.node)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("name", ["nested", "mixed", "kernel (5, 3)"])
@pytest.mark.parametrize("size", [(2, 3), (13, 13), (19, 7)])
def test_every_device_gets_the_same_numbers(device, name, size):
    tuned_as_plain(random_network(**NETWORKS[name]), *size, runs_on=device)


@pytest.mark.parametrize("side", [7, 13, 19, 49])
@pytest.mark.parametrize("options", [{}, {"masked": True, "scale8": True}])
def test_wasm_stretches_the_last_tile(side, options):
    assert operators(tuned_as_plain(random_network(), side, side, runs_on="wasm", **options))["ScatterND"]


@pytest.mark.parametrize("name", ["b6c96", "b10c128"])
def test_stretched_tiles_are_exact_enough_for_real_weights(name, net_path):
    network = read_network(net_path(name).read_bytes(), name)
    assert operators(tuned_as_plain(network, 19, 19, 2e-3, runs_on="wasm"))["ScatterND"]


def test_a_large_network_keeps_the_smaller_weights(monkeypatch):
    monkeypatch.setattr("pyengine.graph.tiling._MOST_STRETCHED_NUMBERS", 1000)
    assert not operators(build_graph(random_network(), 7, 7, GraphOptions(runs_on="wasm")))["ScatterND"]


@pytest.mark.parametrize("device", ["wasm", "gpu"])
def test_tiles_shrink_until_the_weights_fit_a_browser(device, monkeypatch):
    network, sizes = random_network(), []
    for most in (10**9, 25_000, 1):
        monkeypatch.setattr("pyengine.graph.tiling._MOST_BROWSER_NUMBERS", most)
        sizes.append(tuned_as_plain(network, 19, 18, runs_on=device).weights.size)
    assert sizes[0] > sizes[1] > sizes[2]


@pytest.mark.slow
@pytest.mark.parametrize("device", ["wasm", "gpu"])
def test_the_largest_network_fits_a_browser(device, net_path):
    network = read_network(net_path("b28c512").read_bytes(), "b28c512")
    assert build_graph(network, 19, 19, GraphOptions(runs_on=device)).weights.size <= weight_budget(8 * 2**30)


def test_a_gpu_gets_fewer_operators_and_none_that_scatter():
    on_cpu, on_gpu = (operators(tuned_as_plain(random_network(), 19, 19, runs_on=each)) for each in ("cpu", "gpu"))
    assert on_gpu["MatMul"] < on_cpu["MatMul"]
    assert on_gpu["Gather"] < on_cpu["Gather"]
    assert not on_gpu["ScatterND"]


def test_a_scale_of_one_costs_nothing():
    network = random_network()
    tip = replace(network.trunk.tip, scale=np.ones_like(network.trunk.tip.scale))
    unscaled = replace(network, trunk=replace(network.trunk, tip=tip))
    assert operators(tuned_as_plain(unscaled, 5, 4))["Mul"] == operators(tuned_as_plain(network, 5, 4))["Mul"] - 1
