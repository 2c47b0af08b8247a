"""The only module that calls onnxruntime."""

import importlib
import importlib.util
import os
import pkgutil
import sys
import threading
from collections import Counter
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, cast

import numpy as np
import onnxruntime  # type: ignore[import-untyped]
from numpy.typing import NDArray

from pyengine.graph import BATCH, OUTPUT
from pyengine.inference import notes
from pyengine.inference.backend import InferenceError
from pyengine.inference.native.providers import CPU, NativeSetup, SessionPlan, Target, plan_session, short_name
from pyengine.model.tensors import Floats
from pyengine.onnx_format.weights import Weights
from pyengine.onnx_format.writer import INT8, ModelWriter

VERSION: str = onnxruntime.__version__
_WARNINGS, _FATAL_ONLY = 2, 4
_PLUG_IN_PREFIX = "onnxruntime_ep_"
_NOT_FOR_NETWORKS = "AzureExecutionProvider"
_KINDS = ("NPU", "GPU", "CPU")
_locks: dict[tuple[str, int], threading.Lock] = {}


@dataclass(frozen=True, slots=True)
class SessionSpec:
    """All that opening a session takes, but for the weights."""

    setup: NativeSetup
    model: bytes
    inputs: Mapping[str, tuple[int, ...]]
    cache: Path | None = None  # for its compiled code


def installed() -> dict[str, str | None]:
    """The providers that onnxruntime has, by their full names, each with its library if it is a plug-in."""
    built_in = [*onnxruntime.get_available_providers(), *(device.ep_name for device in _devices())]
    plug_ins = _plug_ins()
    names = [name for name in built_in if name != _NOT_FOR_NETWORKS and name not in plug_ins]
    return {**plug_ins, **dict.fromkeys(names)}


def hardware() -> list[str]:
    """What onnxruntime can tell of the machine's devices."""
    return sorted({f"{each.device.vendor} {each.device.device_id}" for each in _devices()})


@cache
def signed_products_overflow() -> bool:
    """Whether this processor's 8-bit kernel clips the sum of two large products, as AVX2 without VNNI does."""
    side, model = 64, ModelWriter(self_contained=True)
    weights = model.deferred((side, side), lambda: np.full((side, side), 127), INT8)
    ones = model.input("Input", (side, side))
    model.output(
        OUTPUT, model.node("com.microsoft.DynamicQuantizeMatMul", ones, weights, model.floats(1)), (side, side)
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.encode("probe"), options, [CPU])
    return not np.allclose(session.run([OUTPUT], {ones: np.ones((side, side), np.float32)})[0], 127 * side)


class Runner:
    """A graph on a device. Raises `InferenceError` rather than run on another provider than the one asked for."""

    def __init__(self, job: SessionSpec, weights: NDArray[np.uint8], *, logs: bool = False) -> None:
        target = job.setup.target
        plan = plan_session(job.setup, job.inputs, job.cache)
        options = _session_options(plan)
        if target.provider != "cpu":
            # Its log is in colour and full of words that clients act on. What fails reaches us as an exception too.
            onnxruntime.set_default_logger_severity(_WARNINGS if logs else _FATAL_ONLY)
            options.add_session_config_entry("session.record_ep_graph_assignment_info", "1")
        if len(weights):
            options.add_external_initializers_from_files_in_memory([Weights.location], [weights], [len(weights)])
        if target.provider == "cpu":
            # With no copy the weights stay in numpy's huge pages, from which they are read faster.
            options.add_session_config_entry("session.use_external_initializer_file_buffers_directly", "1")
            self._weights = weights
        if target.provider in ("cuda", "tensorrt"):
            _load_nvidia_libraries()
        if target.provider == "openvino" and sys.platform == "win32":
            _add_openvino_libraries()
        providers: object = plan.providers
        if target.library or target.full_name not in onnxruntime.get_available_providers():
            options.add_provider_for_devices([_plug_in_device(target)], plan.providers[0][1])
            providers = None
        self._turn = _lock_for(target)
        with self._turn:
            self._session = onnxruntime.InferenceSession(job.model, options, providers, enable_fallback=0)
        if short_name(used := self._session.get_providers()[0]) != target.provider:
            raise InferenceError(f"onnxruntime could not load {target.provider}, and fell back to {short_name(used)}")
        self._fixed_rows = plan.fixed_rows
        self._stop = onnxruntime.RunOptions()
        self._stop.log_severity_level = _FATAL_ONLY

    def run(self, feeds: Mapping[str, Floats]) -> Floats:
        rows = len(next(iter(feeds.values())))
        if self._fixed_rows and rows < self._fixed_rows:
            # With copies of the last row, since a row of zeros has no board and divides by zero.
            padded = np.minimum(np.arange(self._fixed_rows), rows - 1)
            feeds = {name: array[padded] for name, array in feeds.items()}
        with self._turn:
            return cast(Floats, self._session.run([OUTPUT], feeds, self._stop)[0][:rows])

    def stop(self) -> None:
        self._stop.terminate = True

    def placement(self) -> tuple[int, Counter[str]] | None:
        """The number of nodes, and the operators of those that are on the CPU. None before onnxruntime 1.24."""
        if not hasattr(self._session, "get_provider_graph_assignment_info"):
            return None
        parts = self._session.get_provider_graph_assignment_info()
        nodes = [(part.ep_name, node.op_type) for part in parts for node in part.get_nodes()]
        return len(nodes), Counter(operator for provider, operator in nodes if provider == CPU)


def _session_options(plan: SessionPlan) -> Any:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = _FATAL_ONLY
    options.intra_op_num_threads = plan.threads
    # Threads that spin while they wait take the core that the search needs, and made two slower than one.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.execution_mode = onnxruntime.ExecutionMode.ORT_SEQUENTIAL
    options.enable_mem_pattern = plan.uses_memory_patterns
    if not plan.optimizes_graph:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    if plan.fixed_rows:
        options.add_free_dimension_override_by_name(BATCH, plan.fixed_rows)
    for key, value in plan.entries.items():
        options.add_session_config_entry(key, value)
    return options


@cache
def _load_nvidia_libraries() -> None:
    """pip puts CUDA and cuDNN where the system does not look."""
    # It prints what it misses, into the replies. Redirecting sys.stdout would take those of other threads too.
    onnxruntime.print = lambda *words, **_: notes.inform(" ".join(map(str, words)))
    onnxruntime.preload_dlls()


@cache
def _add_openvino_libraries() -> None:
    """On Windows the provider's wheel lacks OpenVINO, and looks for it on PATH when its first session opens."""
    if (package := importlib.util.find_spec("openvino")) and package.origin:
        os.environ["PATH"] = os.pathsep.join([str(Path(package.origin).with_name("libs")), os.environ["PATH"]])


def _lock_for(target: Target) -> AbstractContextManager[object]:
    if not target.shares_context:
        return nullcontext()
    return _locks.setdefault((target.provider, target.index or 0), threading.Lock())


def _devices() -> list[Any]:
    return list(onnxruntime.get_ep_devices()) if hasattr(onnxruntime, "get_ep_devices") else []


@cache
def _plug_ins() -> dict[str, str | None]:
    found: dict[str, str | None] = {}
    for name in [module.name for module in pkgutil.iter_modules() if module.name.startswith(_PLUG_IN_PREFIX)]:
        try:
            module = importlib.import_module(name)
            found[module.get_ep_name()] = str(module.get_library_path())
        except Exception as error:  # another's package must not stop the providers that work
            notes.warn(f"Warning: the plug-in {name} is left out: {error}")
    return found


@cache
def _register(name: str, library: str) -> None:
    onnxruntime.register_execution_provider_library(name, str(Path(library).expanduser().resolve()))


def _plug_in_device(target: Target) -> Any:
    if target.library:
        _register(target.full_name, target.library)
    devices = [device for device in _devices() if short_name(device.ep_name) == target.provider]
    if (target.index or 0) >= len(devices):
        raise InferenceError(f"its plug-in finds {len(devices)} devices")
    return sorted(devices, key=lambda device: _KINDS.index(device.device.type.name))[target.index or 0]
