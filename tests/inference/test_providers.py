"""Providers whose hardware is not here. What onnxruntime is handed is recorded, and its CPU kernels stand in."""

import asyncio
import json
import logging
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass

import numpy as np
import onnxruntime
import pytest

from buildtools.processes import ROOT
from pyengine import AsyncEngine, Game
from pyengine.config import Config, ConfigError
from pyengine.inference.backend import InferenceError
from pyengine.inference.devices import activity, tuning
from pyengine.inference.native import NativeBackend, child, compiled, runtime
from pyengine.inference.native.providers import CPU, PROVIDERS, NativeSetup, Target
from pyengine.model.reader import read_network
from pyengine.onnx_format.weights import Weights
from tests.graph.running import NETWORKS
from tests.random_network import RandomNetwork, assert_same_outputs, random_inputs

NET = RandomNetwork()
NETWORK = read_network(NET.binary(), "net")
TRANSFORMER = next(
    network
    for shape in NETWORKS.values()
    if (network := read_network(RandomNetwork(**shape).binary(), "net")).is_transformer
)
BATCH = random_inputs(9, 9)
RealSession = onnxruntime.InferenceSession


@dataclass
class Handed:
    providers: list
    options: onnxruntime.SessionOptions
    rows: list

    @property
    def first(self):
        return self.providers[0][1]


class Machine:
    """`devices` are those that answer, as "provider" or "provider/device"."""

    def __init__(self, monkeypatch, cache):
        self.cache, self.sessions, self.backends = cache, [], ExitStack()
        self.installed, self.devices, self.spoil, self.falls_back = [], None, None, False
        machine = self

        class Session:
            def __init__(self, model, options, providers, **_):
                self.handed = Handed(providers, options, [])
                self.real = RealSession(model, options, [CPU])
                if providers[0][0] != CPU:
                    machine.sessions.append(self.handed)

            def get_providers(self):
                return [CPU] if machine.falls_back else [name for name, _ in self.handed.providers]

            def run(self, names, feeds, stop):
                self.handed.rows.append(len(feeds["InputSpatial"]))
                (output,) = self.real.run(names, feeds, stop)
                return [machine.spoil(self.handed, output) if machine.spoil else output]

        monkeypatch.setattr(onnxruntime, "InferenceSession", Session)
        monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: [*self.installed, CPU])
        monkeypatch.setattr(runtime, "_plug_ins", dict)
        monkeypatch.setattr(runtime, "_load_nvidia_libraries", lambda: None)
        monkeypatch.setattr(child, "probe", self.probe)
        monkeypatch.setattr(child, "run_once", lambda *_: None)

    def has(self, *providers, devices=None):
        self.installed = [PROVIDERS[name].full_name if name in PROVIDERS else name for name in providers]
        self.devices = devices
        return self

    def probe(self, target):
        return None if self.devices is None or target.label in self.devices else f"no {target.label}"

    def open(self, network=NETWORK, **settings):
        self.config = Config(settings)
        backend = NativeBackend(network, self.config, largest_board=(9, 9), cache_root=self.cache)
        return self.backends.enter_context(closing(backend))

    def handed(self, provider, **settings):
        """The options, with the cache's folder as CACHE."""
        self.has(provider).open(onnxProvider=provider, **settings)
        assert self.config.unused() == []
        folders = {str(folder): "CACHE" for folder in self.cache.glob(f"compiled/{provider}/*")}
        providers = self.sessions[-1].providers
        return [(name, {key: folders.get(text, text) for key, text in options.items()}) for name, options in providers]


@pytest.fixture
def machine(monkeypatch, tmp_path):
    machine = Machine(monkeypatch, tmp_path)
    with machine.backends:
        yield machine


def evaluate(backend, batch=BATCH):
    async def run():
        return await backend.devices[0].submit(batch)

    return asyncio.run(run())


CUDA = {"cudnn_conv_algo_search": "HEURISTIC", "use_tf32": "1"}
COREML = {"ModelFormat": "MLProgram", "RequireStaticInputShapes": "1", "ModelCacheDirectory": "CACHE"}


@pytest.mark.parametrize(
    ("provider", "settings", "name", "options"),
    [
        ("cuda", {"onnxDeviceToUse": 1}, "CUDA", CUDA | {"device_id": "1"}),
        ("cuda", {"onnxProviderOption_use_tf32": 0}, "CUDA", CUDA | {"device_id": "0", "use_tf32": "0"}),
        ("cuda", {"useFP16": False}, "CUDA", CUDA | {"device_id": "0", "use_tf32": "0"}),
        ("directml", {}, "Dml", {"performance_preference": "high_performance"}),
        ("directml", {"onnxDeviceToUse": 0}, "Dml", {"device_id": "0"}),
        ("rocm", {"gpuToUse": 2}, "ROCM", {"device_id": "2"}),
        ("migraphx", {}, "MIGraphX", {"device_id": "0", "migraphx_model_cache_dir": "CACHE"}),
        ("directml", {"onnxDeviceToUseThread0": 1, "onnxDeviceToUse": 3}, "Dml", {"device_id": "1"}),
        ("coreml", {}, "CoreML", COREML | {"MLComputeUnits": "ALL"}),
        ("coreml", {"onnxCoreMLComputeUnits": "cpuandgpu"}, "CoreML", COREML | {"MLComputeUnits": "CPUAndGPU"}),
        ("openvino", {}, "OpenVINO", {"device_type": "NPU", "precision": "FP16", "cache_dir": "CACHE"}),
        (
            "openvino",
            {"onnxOpenVINODeviceType": "NPU", "useFP16": False},
            "OpenVINO",
            {"device_type": "NPU", "precision": "ACCURACY", "cache_dir": "CACHE"},
        ),
        (
            "openvino",
            {"onnxOpenVINODeviceType": "AUTO"},
            "OpenVINO",
            {"device_type": "AUTO:GPU,NPU,CPU", "cache_dir": "CACHE"},
        ),
        (
            "openvino",
            {"onnxOpenVINODeviceType": "CPU", "onnxNumThreads": 3},
            "OpenVINO",
            {"device_type": "CPU", "precision": "FP32", "num_of_threads": "3"},
        ),
        (
            "openvino",
            {
                "onnxOpenVINODeviceType": "gpu",
                "onnxDeviceToUse": 1,
                "onnxOpenVINOCacheDir": "mine",
                "onnxOpenVINONumStreams": 1,
                "onnxOpenVINODeviceConfig_GPU_NumStreams": 2,
                "onnxOpenVINOPrecision": "fp32",
                "onnxOpenVINONumOfThreads": 4,
                "onnxOpenVINOModelPriority": "high",
                "onnxOpenVINOLoadConfig": '{"GPU":{"PERFORMANCE_HINT":"THROUGHPUT"}}',
            },
            "OpenVINO",
            {
                "device_type": "GPU.1",
                "cache_dir": "mine",
                "num_streams": "2",
                "precision": "FP32",
                "num_of_threads": "4",
                "model_priority": "HIGH",
                "load_config": '{"GPU": {"PERFORMANCE_HINT": "THROUGHPUT"}}',
            },
        ),
        (
            "QNNExecutionProvider",
            {"onnxProviderOption_backend_path": "a.dll", "onnxProviderOptionThread0_backend_path": "QnnHtp.dll"},
            "QNN",
            {"backend_path": "QnnHtp.dll"},
        ),
    ],
)
def test_the_exact_options(machine, provider, settings, name, options):
    assert machine.handed(provider, **settings) == [(f"{name}ExecutionProvider", options)]


def test_tensorrt_gets_its_caches_and_shape_profiles_and_cuda_behind_it(machine):
    shapes = "InputSpatial:{0}x22x9x9,InputGlobal:{0}x19,InputMask:{0}x1x9x9".format
    tensorrt = {
        "device_id": "1",
        "trt_engine_cache_enable": "True",
        "trt_engine_cache_path": "CACHE",
        "trt_timing_cache_enable": "True",
        "trt_timing_cache_path": "CACHE",
        "trt_profile_min_shapes": shapes(1),
        "trt_profile_opt_shapes": shapes(5),
        "trt_profile_max_shapes": shapes(5),
    }
    assert machine.handed("tensorrt", onnxDeviceToUse=1, nnMaxBatchSize=5, useFP16=True) == [
        ("TensorrtExecutionProvider", tensorrt),
        ("CUDAExecutionProvider", CUDA | {"device_id": "1"}),
    ]


def test_webgpu_takes_its_options_from_the_session(machine):
    assert machine.handed("webgpu", onnxProviderOption_preferredLayout="NCHW") == [("WebGpuExecutionProvider", {})]
    assert machine.sessions[0].options.get_session_config_entry("ep.webgpuexecutionprovider.preferredLayout") == "NCHW"


@pytest.mark.parametrize(
    ("provider", "threads", "patterns"), [("openvino", 1, True), ("directml", 3, False), ("cuda", 3, True)]
)
def test_the_sessions_own_options(machine, provider, threads, patterns):
    machine.handed(provider, onnxNumThreads=3)
    options = machine.sessions[0].options
    assert (options.intra_op_num_threads, options.enable_mem_pattern) == (threads, patterns)
    assert options.execution_mode == onnxruntime.ExecutionMode.ORT_SEQUENTIAL


@pytest.mark.parametrize(
    ("provider", "settings", "rows"),
    [
        ("directml", {}, 5),
        ("directml", {"onnxPadBatch": False}, 3),
        ("openvino", {"onnxOpenVINODeviceType": "NPU"}, 5),
        ("openvino", {"onnxOpenVINODeviceType": "GPU"}, 3),
        ("cuda", {"onnxPadBatch": True}, 5),
    ],
)
def test_padding_and_a_warm_up_at_the_sessions_own_size(machine, provider, settings, rows):
    backend = machine.has(provider).open(nnMaxBatchSize=64, nnMaxBatchSizeThread0=5, **settings)
    assert_same_outputs(evaluate(backend), NET.outputs(BATCH))
    assert machine.sessions[0].rows == [5, rows]


def test_each_session_has_its_own_device_layout_and_batch_size(machine):
    backend = machine.has("openvino", "cuda").open(
        TRANSFORMER,
        numNNServerThreadsPerModel=3,
        onnxOpenVINODeviceTypeThread0="NPU",
        onnxOpenVINODeviceTypeThread1="GPU",
        onnxOpenVINODeviceConfig_GPU_NumStreams=2,
        onnxProviderThread2="cuda",
        nnMaxBatchSizeThread0=2,
        nnMaxBatchSize=6,
        onnxProviderThread3="cpu",
    )
    assert [(each.batch_size, each.lanes, each.setup.graph.transformer_nhwc) for each in backend.devices] == [
        (2, 1, False),
        (6, 2, True),
        (6, 1, True),
    ]
    assert (backend.info.provider, backend.info.device) == ("openvino + cuda", "NPU + GPU + device 0")
    assert machine.config.unused() == ["onnxProviderThread3"]


@pytest.mark.parametrize(
    ("settings", "scale8", "masked"),
    [({}, True, True), ({"onnxSkipScale8": True}, False, True), ({"requireMaxBoardSize": True}, True, False)],
)
def test_a_compiling_provider_has_one_scaled_graph_for_all_boards(machine, settings, scale8, masked):
    backend, small = machine.has("openvino").open(**settings), random_inputs(5, 7)
    assert_same_outputs(evaluate(backend, small), NET.outputs(small))
    assert (backend.devices[0].setup.graph.scale8, len(machine.sessions)) == (scale8, 1 if masked else 2)


def test_compiling_is_announced_until_it_is_cached(machine, caplog):
    for _ in range(2):
        machine.has("coreml").open()
    first, again = (each.first["ModelCacheDirectory"] for each in machine.sessions)
    assert first == again
    assert sum("can take minutes" in message for message in caplog.messages) == 1


def test_a_compile_that_is_interrupted_leaves_nothing_for_the_next_start(machine, monkeypatch):
    def die(setup, graph, folder, batch):
        (folder / "half").touch()
        raise InferenceError("it died")

    with monkeypatch.context() as patch:
        patch.setattr(child, "run_once", die)
        with pytest.raises(InferenceError, match="it died"):
            machine.has("coreml").open(onnxProvider="coreml")
    assert list(machine.cache.glob("compiled/coreml/*")) == []


@pytest.mark.parametrize(("provider", "at_once"), [("webgpu", False), ("directml", False), ("cuda", True)])
def test_sessions_that_share_a_context_take_turns(machine, provider, at_once):
    backend = machine.has(provider).open(numNNServerThreadsPerModel=2, onnxProvider=provider)
    meeting, met = threading.Barrier(2, timeout=30 if at_once else 0.3), []

    def meet(handed, output):
        with suppress(threading.BrokenBarrierError):
            met.append(meeting.wait())
        return output

    async def run():
        await asyncio.gather(*(device.submit(BATCH) for device in backend.devices))

    machine.spoil = meet
    asyncio.run(run())
    assert bool(met) == at_once


def test_on_windows_openvinos_libraries_are_put_on_the_path(monkeypatch, tmp_path):
    (tmp_path / "openvino").mkdir()
    (tmp_path / "openvino/__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PATH", "before")
    runtime._add_openvino_libraries.__wrapped__()
    assert os.environ["PATH"].split(os.pathsep) == [str(tmp_path / "openvino/libs"), "before"]


def test_another_driver_is_another_machine_to_the_tuning(machine, monkeypatch, tmp_path):
    monkeypatch.setattr("pyengine.system.machine._NVIDIA_VERSION", version := tmp_path / "version")
    host, seen = machine.open().devices[0].host, set()
    for text in ("570", "570", "580"):
        version.write_text(text)
        seen.add(repr(host.fingerprint()))
    assert len(seen) == 2


def test_networks_that_differ_only_in_weights_do_not_share_a_cache(tmp_path):
    def folder(weight):
        weights = Weights()
        weights.add([1], lambda: [weight], "<f4")
        return compiled.folder_for(NativeSetup.on(Target("coreml", "")), b"graph", weights, tmp_path)

    assert folder(1) == folder(1) != folder(2)


@pytest.mark.parametrize(
    ("providers", "devices", "chosen", "warning"),
    [
        (["tensorrt", "cuda"], None, ("cuda", "device 0"), ""),
        (["openvino"], ["GPU", "CPU"], ("openvino", "GPU"), ""),
        (["openvino"], ["CPU"], ("cpu", "CPU"), "no NPU; no GPU. It needs Intel's driver"),
        (["cuda"], [], ("cpu", "CPU"), "It needs an NVIDIA driver, CUDA and cuDNN"),
    ],
)
def test_auto_takes_the_first_device_that_answers(machine, caplog, providers, devices, chosen, warning):
    info = machine.has(*providers, devices=devices).open().info
    assert (info.provider, info.device) == chosen
    assert warning in caplog.text


@pytest.mark.parametrize("provider", [*PROVIDERS, "nonesuch"])
def test_a_missing_provider_says_what_is_available_and_what_to_install(machine, provider):
    with pytest.raises(ConfigError, match=f"onnxProvider asks for {provider}.*install.*Available providers: cpu$"):
        machine.open(onnxProvider=provider)


@pytest.mark.parametrize(
    ("provider", "devices", "settings", "message"),
    [
        ("cuda", ["device 0"], {"onnxDeviceToUse": 2}, "cannot use device 2.*usable devices: 0. "),
        ("openvino", ["GPU", "CPU"], {"onnxOpenVINODeviceType": "NPU"}, "cannot use NPU.*usable devices: GPU, CPU. "),
        ("directml", [], {}, "DirectML.dll 1.8 or later"),
        ("openvino", None, {"onnxOpenVINOPrecision": "INT8"}, "onnxOpenVINOPrecision must be one of FP16"),
        ("openvino", None, {"onnxOpenVINOPrecision": "FP32", "useFP16": True}, "useFP16 contradicts"),
        ("openvino", None, {"onnxOpenVINOLoadConfig": "{oops"}, "onnxOpenVINOLoadConfig must be a JSON object"),
        ("cuda", None, {"useFP16": "maybe"}, "useFP16 must be one of true, false, auto"),
    ],
)
def test_what_cannot_be_obeyed_is_refused(machine, provider, devices, settings, message):
    with pytest.raises(ConfigError, match=message):
        machine.has(provider, devices=devices).open(onnxProvider=provider, **settings)


@pytest.mark.parametrize(
    ("providers", "settings"),
    [
        (["openvino"], {"onnxDeviceToUse": 1, "onnxOpenVINODeviceType": "MULTI:GPU,CPU"}),
        (["coreml"], {"onnxDeviceToUse": 1}),
        ([], {"gpuToUse": 1}),
        ([], {"onnxGraphForm": "tuned", "onnxTransformerNHWC": False}),
    ],
)
def test_a_setting_without_effect_is_named(machine, caplog, providers, settings):
    machine.has(*providers).open(TRANSFORMER, **settings)
    assert f"{next(iter(settings))} has no effect" in caplog.text


def test_the_cpu_pads_too_if_told_to(machine):
    backend = machine.open(onnxPadBatch=True, nnMaxBatchSize=1, onnxGraphForm="tuned")
    assert_same_outputs(evaluate(backend), NET.outputs(BATCH))


@pytest.mark.parametrize(
    "text",
    re.findall(r"```\n(#.*?)```", (ROOT / "docs/hardware.md").read_text("utf-8"), re.DOTALL),
    ids=lambda text: text[2:].splitlines()[0],
)
def test_the_manuals_configs_start_with_every_key_heeded(machine, text):
    machine.has("openvino", "coreml", "tensorrt", "QNNExecutionProvider")
    backend = machine.open(**dict(line.split(" = ") for line in text.splitlines()[1:]))
    assert machine.config.unused() == []
    assert len({each.setup.name for each in backend.devices}) == len(backend.devices) == len(machine.sessions)


def test_another_back_ends_config_starts(machine):
    foreign = {"openclDeviceToUseThread1": 1, "cudaUseFP16": True, "numEigenThreadsPerModel": 4}
    assert_same_outputs(evaluate(machine.open(numNNServerThreadsPerModel=2, **foreign)), NET.outputs(BATCH))
    assert machine.config.unused() == list(foreign)


@pytest.mark.parametrize(("fault", "cause"), [("falls_back", "fell back to cpu"), ("spoil", "wrong answers")])
def test_a_quiet_fault_is_an_error_or_with_auto_a_logged_fallback(machine, caplog, fault, cause):
    setattr(machine.has("cuda"), fault, lambda handed, output: output + (handed.providers[0][0] != CPU))
    with pytest.raises(InferenceError, match=cause):
        machine.open(onnxProvider="cuda")
    assert machine.open().info.provider == "cpu"
    assert cause in caplog.text


def overflow_in_fp16(handed, output):
    return output * np.float32("nan") if handed.first.get("precision") == "FP16" else output


def test_overflow_is_retried_at_fp32_when_the_precision_was_auto(machine, caplog):
    backend = machine.has("openvino").open(onnxOpenVINODeviceType="GPU")
    machine.spoil = overflow_in_fp16
    assert_same_outputs(evaluate(backend), NET.outputs(BATCH))
    assert (backend.info.precision, machine.sessions[-1].first["precision"]) == ("fp32", "FP32")
    assert "fp32, plain form takes over. The network gave a number that is not finite" in caplog.text


def test_overflow_is_an_error_when_fp16_was_asked_for(machine):
    backend = machine.has("openvino").open(onnxOpenVINODeviceType="GPU", useFP16=True)
    machine.spoil = overflow_in_fp16
    with pytest.raises(InferenceError, match="not finite"):
        asyncio.run(AsyncEngine(backend).analyze(Game(9), visits=1))


def test_a_batch_that_nothing_can_run_does_not_cost_the_device(machine):
    backend, bad = machine.has("cuda").open(), random_inputs(9, 9)
    bad.globals[:] = np.nan
    with pytest.raises(InferenceError, match="not finite"):
        evaluate(backend, bad)
    assert backend.info.provider == "cuda"


def test_the_real_probe_tells_a_working_provider_from_a_missing_library(tmp_path):
    assert child.probe(Target("cpu", CPU)) is None
    assert "absent.so" in child.probe(Target("mine", "mine", library=str(tmp_path / "absent.so")))


class TestTuningForReal:
    @staticmethod
    def open(cache, **settings):
        config = Config({"onnxAutoTune": True} | settings)
        return closing(NativeBackend(NETWORK, config, largest_board=(9, 9), cache_root=cache))

    def test_a_corrupt_file_is_made_again_after_the_first_batch_and_then_obeyed(self, tmp_path, monkeypatch, caplog):
        monkeypatch.setattr(activity, "_QUIET_SECONDS", 0.01)
        monkeypatch.setattr(tuning, "_TIMING_SECONDS", 0.1)
        caplog.set_level(logging.INFO, "pyengine")
        (file := tmp_path / "tuning.json").write_bytes(b"\xff\x00")
        with self.open(tmp_path) as backend:
            evaluate(backend)
            deadline = time.monotonic() + 120
            while "Tuned: cpu on CPU" not in caplog.text:
                assert time.monotonic() < deadline
                time.sleep(0.05)
        assert "leaves out" not in caplog.text
        assert list(tmp_path.iterdir()) == [file]
        stored = json.loads(file.read_text())
        stored["winners"] = dict.fromkeys(stored["winners"], ("cpu on CPU, fp32, plain form", 32))
        file.write_text(json.dumps(stored))
        for settings, expected in [
            ({}, ("plain", 32)),
            ({"onnxAutoTune": False}, ("tuned", 8)),
            ({"nnMaxBatchSize": 2}, ("tuned", 2)),
        ]:
            with self.open(tmp_path, **settings) as backend:
                assert (backend.info.form, backend.devices[0].batch_size) == expected

    def test_a_process_exits_quietly_in_the_middle_of_it(self, tmp_path):
        program = f"""if True:
            import time
            from pathlib import Path
            from tests.inference.test_providers import *
            tuning._TIMING_SECONDS = 600
            backend = TestTuningForReal.open(Path({str(tmp_path)!r})).thing
            evaluate(backend)
            while not backend.devices[0].host.trial:
                time.sleep(0.05)
        """
        done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, timeout=120)
        assert (done.returncode, done.stderr, list(tmp_path.iterdir())) == (0, b"", [])
