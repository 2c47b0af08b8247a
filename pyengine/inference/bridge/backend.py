"""One network in a browser."""

from typing import cast

from pyengine.config import Config
from pyengine.graph import Model
from pyengine.inference.backend import DeviceInfo
from pyengine.inference.bridge.hardware import Hardware
from pyengine.inference.bridge.host import BridgeHost, BridgeOptions
from pyengine.inference.bridge.workers import BridgeSetup, BridgeWorkers
from pyengine.inference.devices.activity import Activity
from pyengine.inference.devices.device import FallbackDevice
from pyengine.inference.devices.settings import SessionKeys


class BridgeBackend(FallbackDevice[BridgeSetup]):
    """A `Backend` that is its own only device. Await `start` first. `beside` is another of the engine's networks."""

    host: BridgeHost
    max_batch_size = None

    def __init__(
        self,
        model: Model,
        hardware: Hardware,
        config: Config,
        options: BridgeOptions,
        beside: "BridgeBackend | None" = None,
    ) -> None:
        self.header = model.header
        self.devices = [self]
        self._all: list[BridgeBackend] = beside._all if beside else []
        host = BridgeHost(model, hardware, SessionKeys(config, options.number), options, self._held)
        super().__init__(host, beside._activity if beside else Activity())
        self._all.append(self)

    @property
    def info(self) -> DeviceInfo:
        setup, gpu = self.setup, self.host.hardware.gpu
        name = gpu.name if gpu and setup.provider == "webgpu" else "CPU"
        return DeviceInfo(setup.provider, name, setup.precision, self._threads, self.runner.sessions.form)

    @property
    def captures(self) -> bool:
        return self.setup.has_fixed_batch and not self.host.capture_failure

    @property
    def death(self) -> str | None:
        """Why it will never answer again: a worker has died, and nothing is left to take over."""
        return self._workers.js.death if self._workers and not self.fallbacks else None

    @property
    def warnings(self) -> list[str]:
        host, on_gpu = self.host, self.setup.provider == "webgpu"
        warnings = list(host.warnings)
        if host.wants_capture and not on_gpu:
            warnings.append("onnxGraphCapture has no effect while WASM is in use.")
        if host.given_threads and on_gpu:
            warnings.append("threads has no effect while WebGPU is in use.")
        if self._threads < host.threads and not on_gpu:
            warnings.append(
                f"Only {self._threads} of {host.threads} threads are in use: without cross-origin isolation each needs "
                "its own copy of the network, and no more fit in memory."
            )
        return warnings

    @property
    def _workers(self) -> BridgeWorkers | None:
        return cast(BridgeWorkers | None, self.runner.workers)

    @property
    def _threads(self) -> int:
        return self._workers.js.threads if self._workers else self.setup.lanes * self.setup.threads

    def _held(self) -> list[int]:
        """The bytes of weights in each worker of the engine's networks."""
        return [
            each.runner.sessions.weight_bytes * each.host.copies(each.setup)
            for each in self._all
            for _ in range(each.lanes)
        ]
