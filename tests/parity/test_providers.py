"""Other providers for real, each in an environment of its own that is kept in the build's cache."""

import json
import os
import platform
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from buildtools.cache import cached
from buildtools.processes import ROOT
from tests.parity import reference

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif((sys.platform, platform.machine()) != ("linux", "x86_64"), reason="needs Linux on x86-64"),
]

PACKAGES = {
    "openvino": ["onnxruntime-openvino==1.24.1"],
    "webgpu": ["onnxruntime", "onnxruntime-ep-webgpu==0.4.0"],
}
NETS = {case["net"] for case in reference.load("evaluations")}
CONVNET, TRANSFORMER, HUMAN = (next(net for net in NETS if part in net) for part in ("b6c96", "b7c96h3", "metadata"))
OPENVINO = {"onnxProvider": "openvino", "onnxOpenVINODeviceType": "CPU"}
SWIFTSHADER = Path("/usr/lib/chromium/vk_swiftshader_icd.json")


@cache
def environment(provider):
    packages = [*PACKAGES[provider], "numpy", "pooch", "tqdm"]

    def install(folder):
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--only-binary=:all:", "--no-compile"]
        subprocess.run([*pip, "--target", folder, *packages], check=True, timeout=600)

    return cached(provider, [sys.version, *packages], install)


@pytest.fixture
def python(tmp_path):
    def run(provider, *arguments, **variables):
        variables |= {"PYTHONPATH": str(environment(provider)), "PYENGINE_CACHE": str(tmp_path)}
        command = [sys.executable, "-S", "-m", *map(str, arguments)]  # -S hides this environment's packages
        options = {"capture_output": True, "text": True, "timeout": 600, "stdin": subprocess.DEVNULL}
        return subprocess.run(command, cwd=ROOT, env=os.environ | variables, **options)

    return run


@pytest.fixture
def reproduce(python, net_path):
    def run(net, config, *most, **variables):
        provider = config["onnxProvider"]
        arguments = "tests.parity.on_provider", net, net_path(net), json.dumps(config), *most
        done = python(provider, *arguments, **variables)
        assert done.returncode == 0, done.stderr
        result = json.loads(done.stdout)
        assert result["differences"]
        assert not any(result["differences"]), result["differences"]
        assert (set(result["providers"]), result["warnings"]) == ({provider}, [])
        return result | {"log": done.stderr}

    return run


@pytest.mark.parametrize("masked", [False, True], ids=["exact", "masked"])
@pytest.mark.parametrize(
    ("net", "scale8"), [(CONVNET, False), (CONVNET, True), (HUMAN, False)], ids=["unscaled", "scale8", "metadata"]
)
def test_openvino_reproduces_the_reference(reproduce, net, masked, scale8):
    result = reproduce(net, OPENVINO | {"requireMaxBoardSize": not masked, "onnxSkipScale8": not scale8})
    assert result["graph"]["masked"] == masked
    assert result["graph"]["scale8"] == scale8
    assert "nodes run on openvino" in result["log"]
    assert "fall back" not in result["log"]


@pytest.mark.parametrize("nhwc", [False, True], ids=["nchw", "nhwc"])
@pytest.mark.parametrize("masked", [False, True], ids=["exact", "masked"])
def test_openvino_reproduces_a_transformer(reproduce, masked, nhwc):
    result = reproduce(TRANSFORMER, OPENVINO | {"requireMaxBoardSize": not masked, "onnxTransformerNHWC": nhwc})
    assert result["graph"] == {"masked": masked, "scale8": False, "nhwc": nhwc}
    assert "fall back" not in result["log"]


def test_openvino_says_which_nodes_it_leaves_to_the_cpu(reproduce):
    log = reproduce(TRANSFORMER, OPENVINO | {"onnxGraphForm": "tuned"}, 1)["log"]
    assert "nodes fall back to the CPU" in log


def test_openvino_runs_two_sessions_of_unequal_batch_sizes(reproduce):
    sessions = {"numNNServerThreadsPerModel": 2, "nnMaxBatchSizeThread0": 1, "nnMaxBatchSizeThread1": 3}
    result = reproduce(CONVNET, OPENVINO | sessions | {"onnxPadBatchThread1": True, "requireMaxBoardSize": False})
    assert [max(sizes) for sizes in result["batches"]] == [1, 3]


def test_openvino_takes_every_option(reproduce, tmp_path):
    options = {
        "onnxOpenVINOCacheDir": str(tmp_path / "compiled"),
        "onnxOpenVINONumStreams": 2,
        "onnxOpenVINOPrecision": "ACCURACY",
        "onnxOpenVINONumOfThreads": 2,
        "onnxOpenVINOModelPriority": "HIGH",
        "onnxOpenVINOLoadConfig": '{"CPU": {"ENABLE_CPU_PINNING": "NO"}}',
    }
    reproduce(CONVNET, OPENVINO | options, 2)
    assert any((tmp_path / "compiled").iterdir())


def test_openvino_takes_the_nodes_under_a_bare_auto(reproduce):
    assert (
        "nodes run on openvino"
        in reproduce(CONVNET, OPENVINO | {"onnxOpenVINODeviceType": "AUTO", "useFP16": False}, 1)["log"]
    )


def test_openvino_names_its_devices_when_one_is_missing(python, net_path):
    arguments = "-model", net_path(CONVNET), "-override-config", "onnxOpenVINODeviceType=GPU.9"
    done = python("openvino", "pyengine", "analysis", *arguments)
    assert (done.returncode, done.stdout) == (1, "")
    assert "Device GPU.9 is not available. Its usable devices: " in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.skipif(not SWIFTSHADER.exists(), reason="needs the software Vulkan driver of Debian's chromium")
def test_the_webgpu_plug_in_runs_on_a_software_adapter(reproduce):
    variables = {
        "ORT_WEBGPU_EP_ALLOW_SOFTWARE_ADAPTER": "1",
        "VK_ICD_FILENAMES": str(SWIFTSHADER),
        "LD_LIBRARY_PATH": str(SWIFTSHADER.parent),
    }
    config = {"onnxProvider": "webgpu", "nnMaxBatchSize": 1, "maxBoardSizeForNNBuffer": 5}
    assert "nodes run on webgpu" in reproduce(CONVNET, config, 2, **variables)["log"]
