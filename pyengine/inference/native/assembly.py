"""From a network and a config to its devices."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from pyengine.config import Config
from pyengine.graph import GraphOptions, Model, OnnxFile
from pyengine.inference import notes
from pyengine.inference.backend import DeviceInfo, InferenceError
from pyengine.inference.machine import allowed_memory
from pyengine.inference.native import child, runtime
from pyengine.inference.native.autotune import Contest, FileStore, hold_in_background
from pyengine.inference.native.device import NativeDevice, Shared
from pyengine.inference.native.providers import Setup
from pyengine.inference.native.settings import Keys, Settings, count_sessions, read_settings
from pyengine.inference.native.setups import setups_for
from pyengine.inference.native.targets import find_targets
from pyengine.inference.tuning import Activity

_USUAL_SIDE = 19


class DeviceUnavailable(InferenceError, ValueError):
    """What the config asks for cannot run this network."""


class NativeBackend:
    """Returns once any accelerator has compiled the network and given the known answer.

    `number` is the M of keys that end in Model<M>. Compiled graphs and the tuning are kept under `cache_root`, and
    without one there is no tuning.
    """

    def __init__(
        self,
        model: Model,
        config: Config | None = None,
        *,
        number: int = 0,
        largest_board: tuple[int, int] = (_USUAL_SIDE, _USUAL_SIDE),
        cache_root: Path | None = None,
    ) -> None:
        config = config or Config()
        sessions = count_sessions(config)
        usual_board = min(largest_board[0], _USUAL_SIDE), min(largest_board[1], _USUAL_SIDE)
        if isinstance(model, OnnxFile):
            usual_board = largest_board = model.graph.width, model.graph.height
        # Loading a session holds its weights twice, and the search needs memory too.
        budget = allowed_memory() // 4 // sessions
        self.header = model.header
        self.devices: list[NativeDevice] = []
        self._shared = Shared(model, usual_board, largest_board, budget, cache_root, Activity())
        self._contests: list[tuple[Contest, NativeDevice]] = []
        try:
            for session in range(sessions):
                self._add_device(Keys(config, number, session), sessions, is_main=number == 0)
            self._start()
        except BaseException:
            self.close()
            raise
        if self._contests:
            hold_in_background(self._contests, self._shared.activity)

    @property
    def info(self) -> DeviceInfo:
        infos = [device.info for device in self.devices]

        def joined(field: str) -> str:
            return " + ".join(dict.fromkeys(getattr(info, field) for info in infos))

        devices, threads = " + ".join(info.device for info in infos), sum(info.threads for info in infos)
        return DeviceInfo(joined("provider"), devices, joined("precision"), threads, joined("form"))

    def close(self) -> None:
        self._shared.activity.end()
        for contest, _ in self._contests:
            contest.interrupt()
        for device in self.devices:
            device.close()

    def _add_device(self, keys: Keys, sessions: int, *, is_main: bool) -> None:
        shared, settings = self._shared, read_settings(keys, sessions)
        targets = find_targets(keys, settings, runtime.installed(), child.probe)
        setups = [setup for target in targets for setup in setups_for(target, settings, self._fit)]
        _warn_of_the_unheeded(keys, settings, setups[0], shared.model)
        contest = winner = None
        # A second network rests while the first one searches, so its tuner would never know when the device is free.
        if settings.tunes and shared.cache_root and is_main:
            contest = Contest(shared, settings, setups, FileStore(shared.cache_root / "tuning.json"))
            winner = contest.remembered()
        self.devices.append(device := NativeDevice(shared, settings, _fallbacks(setups, winner)))
        if contest and not winner:
            self._contests.append((contest, device))

    def _fit(self, options: GraphOptions) -> GraphOptions:
        model = self._shared.model
        return model.graph.options if isinstance(model, OnnxFile) else options.fitted_to(model)

    def _start(self) -> None:
        async def start_all() -> None:
            for device in self.devices:
                try:
                    await device.start()
                except InferenceError as error:
                    raise DeviceUnavailable(f"{device.setup.name}: {error}") from error

        child.in_daemon(lambda: asyncio.run(start_all())).result()  # this thread may be running an event loop
        for device in self.devices:
            notes.inform(f"Device for {self.header.name}: {device.setup.name}, in batches of {device.batch_size}")


def _fallbacks(setups: Sequence[Setup], winner: Setup | None) -> list[Setup]:
    """The winner, then for each device its first setup and, after one in half precision, its first in fp32."""
    chain = [winner] if winner else []
    for setup in setups:
        earlier = [each.precision for each in chain if each.target == setup.target]
        if not earlier or (setup.precision == "fp32" and "fp32" not in earlier):
            chain.append(setup)
    return chain


def _warn_of_the_unheeded(keys: Keys, settings: Settings, setup: Setup, model: Model) -> None:
    graph = setup.graph
    is_file = isinstance(model, OnnxFile)
    unheeded = {
        ("onnxGraphForm",): settings.form not in (None, graph.form),
        ("onnxUseFP16", "useFP16"): settings.use_fp16 not in (None, setup.precision == "fp16"),
        ("onnxSkipScale8",): is_file and settings.skip_scale8 == graph.scale8,
        ("onnxTransformerNHWC",): is_file and settings.transformer_nhwc not in (None, graph.transformer_nhwc),
        ("requireMaxBoardSize",): is_file and settings.exact_board == graph.masked,
    }
    reason = "an .onnx file's graph is fixed" if is_file else "only the plain form can put channels first"
    for names, is_unheeded in unheeded.items():
        if is_unheeded:
            notes.warn(f"Warning: {keys.find(*names)} has no effect, since {reason}")
