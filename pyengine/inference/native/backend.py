"""One network on CPython, on one device or several."""

import asyncio
import atexit
import threading
from pathlib import Path

from pyengine.config import Config
from pyengine.graph import Model, OnnxFile
from pyengine.inference import notes
from pyengine.inference.backend import DeviceInfo, InferenceError
from pyengine.inference.devices.activity import Activity
from pyengine.inference.devices.device import FallbackDevice
from pyengine.inference.devices.settings import SessionKeys
from pyengine.inference.native import child, runtime
from pyengine.inference.native.host import NativeHost
from pyengine.inference.native.providers import NativeSetup
from pyengine.inference.native.settings import read_settings
from pyengine.inference.native.setups import setups_for
from pyengine.inference.native.targets import find_targets
from pyengine.system.machine import allowed_memory


class DeviceUnavailable(InferenceError, ValueError):
    """What the config asks for cannot run this network."""


class NativeDevice(FallbackDevice[NativeSetup]):
    """A `Device` on onnxruntime."""

    host: NativeHost
    max_batch_size: int | None = None

    @property
    def info(self) -> DeviceInfo:
        setup = self.setup
        return DeviceInfo(setup.provider, setup.target.label, setup.precision, setup.threads, self.runner.sessions.form)


class NativeBackend:
    """A `Backend` on onnxruntime. Making one waits until any accelerator has compiled the network and passed its check.

    `number` is the M of keys that end in Model<M>. Compiled graphs and the tuning are kept under `cache_root`, and
    without one there is no tuning. `beside` is given for a network that the engine has chosen itself: the back end
    of its first, with which this one takes turns on the same devices.
    """

    def __init__(
        self,
        model: Model,
        config: Config | None = None,
        *,
        number: int = 0,
        largest_board: tuple[int, int] = (19, 19),
        cache_root: Path | None = None,
        beside: "NativeBackend | None" = None,
    ) -> None:
        config = config or Config()
        sessions = config.get("numNNServerThreadsPerModel", int, 1, 1, 1024)
        if isinstance(model, OnnxFile):
            largest_board = model.graph.width, model.graph.height
        budget = allowed_memory() // 4 // sessions  # loading holds the weights twice, and the search needs memory too
        self.header = model.header
        self.devices: list[NativeDevice] = []
        self._activity: Activity = beside._activity if beside else Activity()
        self._tuning_turn: threading.Lock = beside._tuning_turn if beside else threading.Lock()
        try:
            for keys in (SessionKeys(config, number, session) for session in range(sessions)):
                settings = read_settings(keys, sessions, is_named=beside is None)
                targets = find_targets(keys, settings, runtime.installed(), child.probe)
                setups = [setup for target in targets for setup in setups_for(model, target, settings)]
                # A second network rests while the first searches, so its tuner could not tell when a device is free.
                host = NativeHost(
                    model, setups, largest_board, budget, cache_root, tunes=settings.tunes and number == 0
                )
                for warning in settings.unheeded(keys, model, setups[0]):
                    host.warn(warning)
                self.devices.append(device := NativeDevice(host, self._activity))
                device.max_batch_size = settings.common.max_batch_size
            child.in_daemon(lambda: asyncio.run(self._start())).result()  # this thread may be running an event loop
        except BaseException:
            self.close()
            raise
        if any(device.needs_tuning for device in self.devices):
            atexit.register(self._activity.end)
            child.in_daemon(lambda: asyncio.run(self._tune()))

    @property
    def info(self) -> DeviceInfo:
        infos = [device.info for device in self.devices]

        def joined(field: str) -> str:
            return " + ".join(dict.fromkeys(getattr(info, field) for info in infos))

        devices, threads = " + ".join(info.device for info in infos), sum(info.threads for info in infos)
        return DeviceInfo(joined("provider"), devices, joined("precision"), threads, joined("form"))

    def close(self) -> None:
        for device in self.devices:
            device.close()
            if trial := device.host.trial:
                trial.kill()

    async def _start(self) -> None:
        for device in self.devices:
            try:
                if not device.setup.is_exact:  # the CPU provider is quick enough to wait for the first batch
                    await device.start()
            except InferenceError as error:
                raise DeviceUnavailable(f"{device.setup.name}: {error}") from error
            notes.inform(f"Device for {self.header.name}: {device.setup.name}, in batches of {device.batch_size}")

    async def _tune(self) -> None:
        with self._tuning_turn:  # two tuners would time each other. Each has a thread of its own
            for device in self.devices:
                await device.tune()
