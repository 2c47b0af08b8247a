"""The ways to run a network on a device that the settings leave open."""

from collections.abc import Callable
from itertools import product

from pyengine.config import ConfigError
from pyengine.graph import GraphOptions
from pyengine.inference.native.providers import Setup, Target
from pyengine.inference.native.settings import Settings

Fit = Callable[[GraphOptions], GraphOptions]  # to the options that the network's graph really gets

# The size that is used until one has been measured, and the sizes to measure.
_CPU_BATCHES = 8, (4, 8, 16, 32)
_NPU_BATCHES = 4, (1, 4, 8)
_GPU_BATCHES = 16, (8, 16, 32, 64)


def setups_for(target: Target, settings: Settings, fit: Fit) -> list[Setup]:
    """The likeliest to be best first."""
    pads = target.needs_fixed_batch if settings.pad_batch is None else settings.pad_batch
    batch_size = settings.max_batch_size or _batches(target)[0]
    # One graph for all sizes of board spares a compilation in the middle of a session.
    masked = target.compiles if settings.exact_board is None else not settings.exact_board
    setups = {}
    for precision, form, nhwc in product(
        _precisions(target, settings), _forms(target, settings), _layouts(target, settings)
    ):
        scale8 = precision == "fp16" if settings.skip_scale8 is None else not settings.skip_scale8
        written = "fp32" if target.lowers_precision_itself else precision
        graph = fit(GraphOptions(form, written, scale8, nhwc, masked, "cpu" if target.is_cpu else "gpu"))
        if not target.lowers_precision_itself and target.provider != "tensorrt":
            precision = graph.precision  # which a file has fixed
        setup = Setup(target, precision, graph, batch_size, pads, settings.threads, target.lanes_for(settings.threads))
        setups[setup.name] = setup
    return list(setups.values())


def batch_sizes_for(setup: Setup, settings: Settings) -> tuple[int, ...]:
    return (good_batch_size(setup, settings),) if settings.max_batch_size else _batches(setup.target)[1]


def good_batch_size(setup: Setup, settings: Settings) -> int:
    """A limit written for a GPU would, on a CPU, only make the search blinder."""
    if settings.max_batch_size and setup.target.is_cpu and not setup.pads:
        return min(settings.max_batch_size, _CPU_BATCHES[0])
    return setup.batch_size


def _batches(target: Target) -> tuple[int, tuple[int, ...]]:
    if target.is_cpu:
        return _CPU_BATCHES
    return _NPU_BATCHES if target.openvino_kinds == {"NPU"} or target.device == "CPUAndNeuralEngine" else _GPU_BATCHES


def _precisions(target: Target, settings: Settings) -> tuple[str, ...]:
    if target.openvino_kinds and (asked := target.options.get("precision")):
        if settings.use_fp16 not in (None, asked == "FP16"):
            raise ConfigError(f"useFP16 contradicts OpenVINO's Precision, which is {asked}; set only one of them")
        return ("fp16" if asked == "FP16" else "fp32",)
    if settings.use_fp16 is not None:
        return ("fp16" if settings.use_fp16 else "fp32",)
    if target.is_cpu:
        return ("fp32",)
    return ("fp16", "fp32") if target.prefers_fp16 else ("fp32", "fp16")


def _forms(target: Target, settings: Settings) -> tuple[str, ...]:
    if settings.form:
        return (settings.form,)
    if target.compiles:
        return ("plain",)
    return ("tuned", "plain") if target.provider == "cpu" else ("plain", "tuned")


def _layouts(target: Target, settings: Settings) -> tuple[bool, ...]:
    if settings.transformer_nhwc is not None:
        return (settings.transformer_nhwc,)
    if settings.form == "tuned":
        return (True,)
    return (False, True) if "NPU" in target.openvino_kinds else (True, False)
