"""What onnxruntime is handed for each provider. Nothing here calls it.

The names and values of options are those that its source parses: python/onnxruntime_pybind_state.cc, and each
provider's own under core/providers.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pyengine.graph import Graph, GraphOptions
from pyengine.inference.devices.host import Setup
from pyengine.inference.devices.sessions import rows_that_fit

CPU = "CPUExecutionProvider"
_SUFFIX = "ExecutionProvider"
_WEBGPU_ENTRY = "ep.webgpuexecutionprovider."
_SWAP = "pip uninstall onnxruntime, then pip install"  # all of these packages install the same module
_MOST_CPU_LANES = 4  # each puts more leaves in flight, which makes the search blinder
_CUDA = (
    "an NVIDIA driver, CUDA and cuDNN (pip install onnxruntime-gpu[cuda,cudnn]), and from 1.32 a Turing card or later"
)


@dataclass(frozen=True, slots=True)
class Provider:
    """What we know of one of onnxruntime's providers."""

    full_name: str
    package: str  # how to get an onnxruntime that has it
    needs: str  # besides that
    compiles: bool = False  # takes long over each graph, and does best with standard operators


# In the order that "auto" tries them.
PROVIDERS = {
    "cuda": Provider("CUDAExecutionProvider", f"{_SWAP} onnxruntime-gpu", _CUDA),
    "tensorrt": Provider(
        "TensorrtExecutionProvider",
        f"{_SWAP} onnxruntime-gpu",
        f"TensorRT 10 on the library path, {_CUDA}",
        compiles=True,
    ),
    "migraphx": Provider(
        "MIGraphXExecutionProvider", f"{_SWAP} onnxruntime-migraphx", "AMD's ROCm with MIGraphX", compiles=True
    ),
    "rocm": Provider("ROCMExecutionProvider", f"{_SWAP} onnxruntime-rocm", "AMD's ROCm"),
    "openvino": Provider(
        "OpenVINOExecutionProvider",
        f"{_SWAP} onnxruntime-openvino",
        "Intel's driver for the GPU or NPU, and on Windows the openvino package of the same release (2025.4.1)",
        compiles=True,
    ),
    "coreml": Provider(
        "CoreMLExecutionProvider",
        "pip install onnxruntime on a Mac",
        "macOS 14, or 13 with onnxruntime 1.23",
        compiles=True,
    ),
    "directml": Provider(
        "DmlExecutionProvider",
        f"{_SWAP} onnxruntime-directml",
        "a DirectX 12 GPU and DirectML.dll 1.8 or later: Windows 10 has 1.1, and onnxruntime-directml brings a new one",
    ),
    "webgpu": Provider(
        "WebGpuExecutionProvider", "pip install onnxruntime-ep-webgpu", "a Vulkan, Direct3D 12 or Metal driver"
    ),
}
_ANY_OTHER = Provider(
    "", "install a build of onnxruntime or a plug-in that has it, or set onnxProviderLibrary", "its maker's driver"
)


def short_name(name: str) -> str:
    """A provider's short name, however it is written: "DmlExecutionProvider" is "directml"."""
    name = name.lower().removesuffix(_SUFFIX.lower())
    return "directml" if name == "dml" else name


def facts_of(provider: str) -> Provider:
    """What we know of a provider, by its short name."""
    return PROVIDERS.get(provider, _ANY_OTHER)


@dataclass(frozen=True, slots=True)
class Target:
    """A provider and one of its devices."""

    provider: str
    full_name: str
    index: int | None = None  # None leaves the choice to the provider
    device: str = ""  # OpenVINO's device type, or CoreML's compute units
    options: Mapping[str, str] = field(default_factory=dict)  # the user's, which win over ours
    library: str | None = None  # of a plug-in, whose options are all the user's

    @property
    def label(self) -> str:
        return "CPU" if self.provider == "cpu" else self.device or f"device {self.index or 0}"

    @property
    def is_cpu(self) -> bool:
        return self.provider == "cpu" or self.openvino_kinds == {"CPU"}

    @property
    def openvino_kinds(self) -> set[str]:
        """The kinds of device that OpenVINO may choose. Empty for another provider."""
        if self.provider != "openvino" or self.library:
            return set()
        mode, _, listed = self.device.partition(":")
        return {name[:3] for name in (listed or mode).split(",")}

    @property
    def compiles(self) -> bool:
        return not self.is_cpu and facts_of(self.provider).compiles

    @property
    def needs_fixed_batch(self) -> bool:
        """It would compile again for each size of batch."""
        return self.provider in ("directml", "migraphx", "coreml") or "NPU" in self.openvino_kinds

    @property
    def shares_context(self) -> bool:
        """Its sessions share one context, which two at once crash or hang."""
        return self.provider in ("webgpu", "directml")

    @property
    def prefers_fp16(self) -> bool:
        return (bool(self.openvino_kinds) and not self.is_cpu) or self.device == "CPUAndNeuralEngine"

    @property
    def lowers_precision_itself(self) -> bool:
        """It takes an fp32 graph and decides layer by layer."""
        return bool(self.openvino_kinds) and not self.is_cpu

    def lanes_for(self, threads: int) -> int:
        """How many batches to run at once. OpenVINO's streams fill only if each has one."""
        if self.provider == "cpu":
            # Threads that share a batch wait for each other at every operator; threads with a batch each never do.
            return min(threads, _MOST_CPU_LANES)
        streams = self.options.get("num_streams", "") if self.openvino_kinds else ""
        return max(int(streams), 1) if streams.isdecimal() else 1


@dataclass(frozen=True, slots=True, kw_only=True)
class NativeSetup(Setup):
    """A setup on one of onnxruntime's devices."""

    target: Target
    pads: bool = False  # every batch, to the batch size
    allows_tf32: bool = False
    threads: int = 1

    @classmethod
    def on(cls, target: Target, **fields: Any) -> "NativeSetup":
        """A setup on this device, with the plain graph."""
        device, is_exact = f"{target.provider} on {target.label}", target.provider == "cpu"
        plain = GraphOptions("plain")
        return cls(target=target, provider=target.provider, device=device, is_exact=is_exact, graph=plain, **fields)

    @property
    def threads_per_run(self) -> int:
        """Each lane's own thread, and those that are left over and help all lanes."""
        return 1 if self.provider == "openvino" else self.threads - self.lanes + 1

    @property
    def lowest_precision(self) -> str:
        """The precision by which its answers are judged. Some providers round products in fp32, as TF32 does."""
        keeps_fp32 = self.provider in ("rocm", "directml", "webgpu") or (
            self.provider == "cuda" and not self.allows_tf32
        )
        return self.precision if self.target.is_cpu or (keeps_fp32 and not self.target.options) else "fp16"

    def most_rows(self, graph: Graph) -> int:
        return self.batch_size if self.has_fixed_batch else rows_that_fit(graph)


def reference_setup(threads: int) -> NativeSetup:
    """The setup that gives the known answer."""
    return NativeSetup.on(Target("cpu", CPU), threads=threads)


@dataclass(frozen=True, slots=True)
class SessionPlan:
    """What onnxruntime is handed to open a session."""

    providers: list[tuple[str, dict[str, str]]]  # what one cannot run goes to the next, and last to the CPU
    threads: int
    entries: dict[str, str]  # of the session's config
    optimizes_graph: bool
    uses_memory_patterns: bool
    fixed_rows: int | None


def plan_session(setup: NativeSetup, inputs: Mapping[str, tuple[int, ...]], cache: Path | None) -> SessionPlan:
    """Work out the providers and options for a setup.

    `inputs` has the shape of one row of each. `cache` is a folder for this graph's compiled code alone.
    """
    target = setup.target
    provider = "" if target.library else target.provider
    options = _our_options(provider, setup, inputs, cache) | dict(target.options)
    providers, entries = [(target.full_name, options)], {}
    if provider == "tensorrt":
        providers.append((PROVIDERS["cuda"].full_name, _our_options("cuda", setup, inputs, None)))
    elif provider == "webgpu":  # which reads its options from the session
        providers, entries = [(target.full_name, {})], {_WEBGPU_ENTRY + key: value for key, value in options.items()}
    return SessionPlan(
        providers,
        threads=setup.threads_per_run,
        entries=entries,
        optimizes_graph=target.provider != "openvino",  # onnxruntime's fusions would hide the graph from OpenVINO's
        uses_memory_patterns=target.provider != "directml",
        fixed_rows=setup.batch_size if setup.pads else None,
    )


def _our_options(
    provider: str, setup: NativeSetup, inputs: Mapping[str, tuple[int, ...]], cache: Path | None
) -> dict[str, str]:
    device = {"device_id": str(setup.target.index or 0)}

    def cached(*keys: str) -> dict[str, str]:
        return dict.fromkeys(keys, str(cache)) if cache else {}

    match provider:
        case "cuda":
            # The exhaustive search would stall on each new size of batch. Without TF32, fp32 leaves tensor cores idle.
            return device | {"cudnn_conv_algo_search": "HEURISTIC", "use_tf32": str(int(setup.allows_tf32))}
        case "tensorrt":
            switches = ["trt_engine_cache_enable", "trt_timing_cache_enable"] if cache else []
            # Without this switch it keeps to the graph's types, so the heads stay in fp32. Only an fp32 file needs it.
            if setup.precision == "fp16" and setup.graph.precision == "fp32":
                switches += ["trt_fp16_enable", "trt_layer_norm_fp32_fallback"]
            paths = cached("trt_engine_cache_path", "trt_timing_cache_path")
            return device | dict.fromkeys(switches, "True") | paths | _shape_profiles(setup, inputs)
        case "migraphx":
            return device | cached("migraphx_model_cache_dir")
        case "directml" if setup.target.index is None:  # device 0 is the display's, on a laptop the slow one
            return {"performance_preference": "high_performance"}
        case "rocm" | "directml":
            return device
        case "openvino":
            return _openvino_options(setup) | cached("cache_dir")
        case "coreml":
            return {
                "ModelFormat": "MLProgram",
                "MLComputeUnits": setup.target.device,
                "RequireStaticInputShapes": str(int(setup.pads)),
            } | cached("ModelCacheDirectory")
    return device if setup.target.index and provider else {}


def _shape_profiles(setup: NativeSetup, inputs: Mapping[str, tuple[int, ...]]) -> dict[str, str]:
    """Without them TensorRT builds its engine again whenever a batch is larger than any before."""
    if setup.pads:
        return {}
    rows = {"min": 1, "opt": setup.batch_size, "max": setup.batch_size}
    return {
        f"trt_profile_{bound}_shapes": ",".join(
            f"{name}:{'x'.join(map(str, (count, *shape)))}" for name, shape in inputs.items()
        )
        for bound, count in rows.items()
    }


def _openvino_options(setup: NativeSetup) -> dict[str, str]:
    target = setup.target
    options = {"device_type": target.device}
    if target.is_cpu:  # FP32 has to be said, or some CPUs compute in bfloat16
        return options | {"precision": "FP32", "num_of_threads": str(setup.threads)}
    if setup.precision == "fp32":  # an NPU has no FP32
        return options | {"precision": "ACCURACY" if "NPU" in target.openvino_kinds else "FP32"}
    # A CPU refuses FP16, and each of the others takes it unasked.
    return options if "CPU" in target.openvino_kinds else options | {"precision": "FP16"}
