"""What onnxruntime is handed for each provider. Nothing here calls it.

The names and values of options are those that its source parses: python/onnxruntime_pybind_state.cc, and each
provider's own under core/providers.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pyengine.graph import GraphOptions

CPU = "CPUExecutionProvider"
_SUFFIX = "ExecutionProvider"
_WEBGPU_ENTRY = "ep.webgpuexecutionprovider."
_SWAP = "pip uninstall onnxruntime, then pip install"  # all of these packages install the same module
_MOST_CPU_LANES = 4  # each puts more leaves in flight, which makes the search blinder
_CUDA = "an NVIDIA driver, CUDA and cuDNN (pip install onnxruntime-gpu[cuda,cudnn])"


@dataclass(frozen=True, slots=True)
class Provider:
    full_name: str
    package: str  # how to get an onnxruntime that has it
    needs: str  # besides that
    compiles: bool = False  # takes long over each graph, and does best with standard operators


# In the order that "auto" tries them.
PROVIDERS = {
    "cuda": Provider("CUDAExecutionProvider", f"{_SWAP} onnxruntime-gpu", _CUDA),
    "tensorrt": Provider(
        "TensorrtExecutionProvider", f"{_SWAP} onnxruntime-gpu", f"TensorRT on the library path, {_CUDA}", compiles=True
    ),
    "migraphx": Provider(
        "MIGraphXExecutionProvider", f"{_SWAP} onnxruntime-migraphx", "AMD's ROCm with MIGraphX", compiles=True
    ),
    "rocm": Provider("ROCMExecutionProvider", f"{_SWAP} onnxruntime-rocm", "AMD's ROCm"),
    "openvino": Provider(
        "OpenVINOExecutionProvider",
        f"{_SWAP} onnxruntime-openvino",
        "Intel's driver for the GPU or NPU, and on Windows the openvino package",
        compiles=True,
    ),
    "coreml": Provider(
        "CoreMLExecutionProvider", "pip install onnxruntime on a Mac", "macOS 12 or later", compiles=True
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
    """Of a provider, however it is written: "DmlExecutionProvider" is "directml"."""
    name = name.lower().removesuffix(_SUFFIX.lower())
    return "directml" if name == "dml" else name


def facts_of(provider: str) -> Provider:
    return PROVIDERS.get(provider, _ANY_OTHER)


@dataclass(frozen=True, slots=True)
class Target:
    """A provider and one of its devices."""

    provider: str
    full_name: str
    index: int = 0
    device: str = ""  # OpenVINO's device type, or CoreML's compute units
    options: Mapping[str, str] = field(default_factory=dict)  # the user's, which win over ours
    library: str | None = None  # of a plug-in, whose options are all the user's

    @property
    def label(self) -> str:
        return "CPU" if self.provider == "cpu" else self.device or f"device {self.index}"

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


@dataclass(frozen=True, slots=True)
class Setup:
    """One way to run a network."""

    target: Target
    precision: str = "fp32"
    graph: GraphOptions = field(default_factory=GraphOptions)
    batch_size: int = 1
    pads: bool = False
    threads: int = 1
    lanes: int = 1

    @property
    def threads_per_run(self) -> int:
        """Each lane's own thread, and those that are left over and help all lanes."""
        return 1 if self.target.provider == "openvino" else self.threads - self.lanes + 1

    @property
    def name(self) -> str:
        layout = "" if self.graph.transformer_nhwc else ", channels first"
        return f"{self.target.provider} on {self.target.label}, {self.precision}, {self.graph.form} form{layout}"

    @property
    def compiles_batch_size(self) -> bool:
        """A session cannot run a larger batch than it was opened for."""
        return self.pads or self.target.provider == "tensorrt"

    @property
    def lowest_precision(self) -> str:
        """Some providers round an fp32 graph's products, as NVIDIA's TF32 does, and have no switch for it."""
        target = self.target
        is_exact = target.is_cpu or (target.provider in ("cuda", "rocm", "directml", "webgpu") and not target.options)
        return self.precision if is_exact else "fp16"


@dataclass(frozen=True, slots=True)
class Plan:
    providers: list[tuple[str, dict[str, str]]]  # what one cannot run goes to the next, and last to the CPU
    threads: int
    entries: dict[str, str]  # of the session's config
    optimizes_graph: bool
    uses_memory_patterns: bool
    fixed_rows: int | None


def plan_session(setup: Setup, inputs: Mapping[str, tuple[int, ...]], cache: Path | None) -> Plan:
    """`inputs` has the shape of one row of each. `cache` is a folder for this graph's compiled code alone."""
    target = setup.target
    provider = "" if target.library else target.provider
    options = _our_options(provider, setup, inputs, cache) | dict(target.options)
    providers, entries = [(target.full_name, options)], {}
    if provider == "tensorrt":
        providers.append((PROVIDERS["cuda"].full_name, _our_options("cuda", setup, inputs, None)))
    elif provider == "webgpu":  # which reads its options from the session
        providers, entries = [(target.full_name, {})], {_WEBGPU_ENTRY + key: value for key, value in options.items()}
    return Plan(
        providers,
        threads=setup.threads_per_run,
        entries=entries,
        optimizes_graph=target.provider != "openvino",  # onnxruntime's fusions would hide the graph from OpenVINO's
        uses_memory_patterns=target.provider != "directml",
        fixed_rows=setup.batch_size if setup.pads else None,
    )


def _our_options(
    provider: str, setup: Setup, inputs: Mapping[str, tuple[int, ...]], cache: Path | None
) -> dict[str, str]:
    device = {"device_id": str(setup.target.index)}

    def cached(*keys: str) -> dict[str, str]:
        return dict.fromkeys(keys, str(cache)) if cache else {}

    match provider:
        case "cuda":
            # The exhaustive search would stall on each new size of batch. TF32 is no more exact than fp16.
            return device | {"cudnn_conv_algo_search": "HEURISTIC", "use_tf32": "0"}
        case "tensorrt":
            switches = ["trt_engine_cache_enable", "trt_timing_cache_enable"] if cache else []
            switches += ["trt_fp16_enable", "trt_layer_norm_fp32_fallback"] if setup.precision == "fp16" else []
            paths = cached("trt_engine_cache_path", "trt_timing_cache_path")
            return device | dict.fromkeys(switches, "True") | paths | _shape_profiles(setup, inputs)
        case "migraphx":
            return device | cached("migraphx_model_cache_dir")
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


def _shape_profiles(setup: Setup, inputs: Mapping[str, tuple[int, ...]]) -> dict[str, str]:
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


def _openvino_options(setup: Setup) -> dict[str, str]:
    target = setup.target
    options = {"device_type": target.device}
    if target.is_cpu:  # FP32 has to be said, or some CPUs compute in bfloat16
        return options | {"precision": "FP32", "num_of_threads": str(setup.threads)}
    if setup.precision == "fp32":  # an NPU has no FP32
        return options | {"precision": "ACCURACY" if "NPU" in target.openvino_kinds else "FP32"}
    # A CPU refuses FP16, and each of the others takes it unasked.
    return options if "CPU" in target.openvino_kinds else options | {"precision": "FP16"}
