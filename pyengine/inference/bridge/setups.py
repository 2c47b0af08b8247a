"""The ways to run a network in this browser that the settings leave open."""

import hashlib
from dataclasses import dataclass, replace
from itertools import groupby, product

from pyengine.config import Config, ConfigError, setting
from pyengine.graph import FORMS, PRECISIONS, Graph, GraphOptions, Model, OnnxFile, buffer_size, build_graph
from pyengine.inference import known_answer
from pyengine.inference.bridge.hardware import Hardware
from pyengine.inference.workers import WorkerPlan, default_threads, memory_share, plan_workers, weight_budget

CPU_BATCH = 4  # for each thread: a row of the tuned form costs half as much again alone, and a tenth less among 8
QUICK_ON_CPU = 64 * 2**20  # bytes of weights
TITLES = {"webgpu": "WebGPU", "wasm": "WASM"}

_SMALL_BOARD = (known_answer.WIDTH, known_answer.HEIGHT)
_USUAL_BOARD = (19, 19)
_GPU_BATCH = 16
_GPU_BATCHES = (8, 16, 32, 64)


@dataclass(frozen=True, slots=True)
class Settings:
    """Each field is a config key. None leaves the choice to us."""

    onnx_graph_form: str | None = None
    use_fp16: bool | None = None
    onnx_use_fp16: bool | None = None  # the same, and it wins
    onnx_skip_scale8: bool | None = None
    onnx_transformer_nhwc: bool | None = None
    nn_max_batch_size: int | None = setting(None, 1, 65536)
    onnx_num_threads: int | None = setting(None, 1, 64)
    onnx_graph_capture: bool | None = None
    onnx_auto_tune: bool | None = None

    @property
    def half(self) -> bool | None:
        return self.use_fp16 if self.onnx_use_fp16 is None else self.onnx_use_fp16


@dataclass(frozen=True, slots=True)
class Setup:
    provider: str
    graph: GraphOptions
    batch_size: int | None = None  # None until one has been measured

    @property
    def name(self) -> str:
        layout = "" if self.graph.transformer_nhwc else ", channels first"
        return f"{TITLES[self.provider]} ({self.graph.precision}, {self.graph.form}{layout})"


@dataclass(frozen=True, slots=True)
class Wishes:
    """From createEngine's options."""

    provider: str = "auto"
    threads: int | None = None
    networks: int = 1  # that share the memory
    sha256: str | None = None  # of this network's file, if that is known


class Choices:
    """Raises `ConfigError` for settings that cannot be obeyed."""

    def __init__(self, network: Model, hardware: Hardware, config: Config, wishes: Wishes) -> None:
        settings = config.apply(Settings())
        self.network = network
        self.hardware = hardware
        self.settings = replace(settings, onnx_num_threads=wishes.threads or settings.onnx_num_threads)
        self.threads = self.settings.onnx_num_threads or default_threads(hardware.cores)
        self._share = memory_share(hardware.memory) // wishes.networks
        self.sha256 = wishes.sha256
        self._graphs: dict[GraphOptions, Graph] = {}
        self._is_software = bool(hardware.gpu and hardware.gpu.isSoftware)
        # Software takes many seconds over a full board, which may never be asked for.
        self.board = buffer_size(network, _SMALL_BOARD if self._is_software else _USUAL_BOARD)
        providers = ["webgpu"] if hardware.gpu else []
        providers += [] if wishes.provider == "webgpu" else ["wasm"]
        self.setups = [setup for each in providers for setup in self._setups_on(each)]  # the likeliest to be best first
        if not self.setups:
            lack = f"the adapter {hardware.gpu.name} lacks it" if hardware.gpu else "WebGPU is not in use"
            raise ConfigError(f"useFP16 = true needs WebGPU with shader-f16, and {lack}. Set it to auto or false.")

    @property
    def defaults(self) -> list[Setup]:
        """Each provider's first setup."""
        return [next(setups) for _, setups in groupby(self.setups, lambda setup: setup.provider)]

    def warnings(self) -> list[str]:
        settings, graph = self.settings, self.setups[0].graph
        obeyed = {
            "onnxGraphForm": settings.onnx_graph_form in (None, graph.form),
            "useFP16": settings.half in (None, graph.precision == "fp16"),
            "onnxSkipScale8": settings.onnx_skip_scale8 in (None, not graph.scale8),
            "onnxTransformerNHWC": settings.onnx_transformer_nhwc in (None, graph.transformer_nhwc),
        }
        reason = "an .onnx file's graph is fixed" if isinstance(self.network, OnnxFile) else "it has no such graph"
        name = self.network.header.name
        return [f"{key} has no effect on {name}, since {reason}." for key in obeyed if not obeyed[key]]

    def graph(self, options: GraphOptions) -> Graph:
        """For the board that the engine starts with. Planning, checking and loading all need it, so it is kept."""
        if options not in self._graphs:
            self._graphs[options] = build_graph(self.network, *self.board, options)
        return self._graphs[options]

    def graph_for(self, width: int, height: int, options: GraphOptions) -> Graph:
        is_first = (width, height) == self.board
        return self.graph(options) if is_first else build_graph(self.network, width, height, options)

    def weight_bytes(self, options: GraphOptions) -> int:
        return self.graph(options).weights.size

    def lasting_name(self, options: GraphOptions) -> str | None:
        """It changes with the graph and with all that runs it. A network whose hash is not known has none."""
        facts = self.sha256, self.hardware.software, options
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:32] if self.sha256 else None

    def forms(self, setup: Setup) -> tuple[str, ...]:
        """Unless it was asked for, the tuned form gives way to the plain one where it is too large or wrong."""
        is_free = self.settings.onnx_graph_form is None and setup.graph.form == "tuned"
        return FORMS if is_free else (setup.graph.form,)

    def plan(self, setup: Setup) -> WorkerPlan:
        hardware = self.hardware
        if setup.provider == "webgpu":
            return WorkerPlan(1, 1, weight_budget(self._share))
        weights = {form: self.weight_bytes(replace(setup.graph, form=form)) for form in self.forms(setup)}
        return plan_workers(self.threads, share=self._share, has_threads=hardware.hasThreads, weights=weights)

    def batch_sizes(self, setup: Setup, plan: WorkerPlan) -> tuple[int, tuple[int, ...]]:
        """The size that is used until one has been measured, and the sizes to measure."""
        limit = self.settings.nn_max_batch_size
        if setup.provider == "wasm":
            usual = CPU_BATCH * plan.threads
            # A limit written for a GPU would, on a CPU, only make the search blinder.
            return (min(limit, usual), (min(limit, usual),)) if limit else (usual, (usual, 2 * usual))
        if only := min(limit, _GPU_BATCHES[-1]) if limit else 1 if self._is_software else None:
            return only, (only,)
        return _GPU_BATCH, _GPU_BATCHES

    def captured_sizes(self, setup: Setup, plan: WorkerPlan, batch_size: int) -> list[int]:
        """Each holds the weights again, so smaller ones are added only while half of the budget stays free."""
        if setup.provider != "webgpu" or self.settings.onnx_graph_capture is False:
            return []
        wanted = dict.fromkeys(max(size, 1) for size in (batch_size, batch_size // 4, 1, batch_size // 2))
        return list(wanted)[: max(plan.budget // 2 // self.weight_bytes(setup.graph), 1)]

    def _setups_on(self, provider: str) -> list[Setup]:
        if isinstance(self.network, OnnxFile):
            return [Setup(provider, self.network.graph.options)]
        settings, gpu = self.settings, self.hardware.gpu
        if settings.onnx_graph_form not in (None, *FORMS):
            raise ConfigError(f'onnxGraphForm must be auto, {" or ".join(FORMS)}, not "{settings.onnx_graph_form}"')
        offered = PRECISIONS if provider == "webgpu" and gpu and gpu.hasHalf else ("fp32",)
        precisions = [each for each in offered if settings.half in (None, each == "fp16")]
        forms = [each for each in FORMS if settings.onnx_graph_form in (None, each)]
        layouts = [each for each in (True, False) if settings.onnx_transformer_nhwc in (None, each)]
        if settings.onnx_graph_form == "tuned":  # which channels first would turn into the plain form
            layouts = layouts[:1]
        graphs = []
        for precision, form, nhwc in product(precisions, forms, layouts):
            scale8 = precision == "fp16" if settings.onnx_skip_scale8 is None else not settings.onnx_skip_scale8
            options = GraphOptions(form, precision, scale8, nhwc, runs_on="wasm" if provider == "wasm" else "gpu")
            graphs.append(options.fitted_to(self.network))
        graphs.sort(key=lambda graph: (graph.precision == "fp16", not graph.transformer_nhwc))
        return [Setup(provider, graph) for graph in dict.fromkeys(graphs)]
