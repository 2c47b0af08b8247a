"""One network in a browser: the setup that it starts with, and those that take over if that fails."""

import asyncio
from collections.abc import Awaitable, Sequence
from dataclasses import replace

from pyengine.config import Config
from pyengine.graph import Model
from pyengine.inference.backend import DeviceInfo, InferenceError, require_finite
from pyengine.inference.bridge.autotune import Contest
from pyengine.inference.bridge.device import WorkerDevice
from pyengine.inference.bridge.hardware import Hardware
from pyengine.inference.bridge.setups import TITLES, Choices, Setup, Wishes
from pyengine.inference.tuning import Activity
from pyengine.inference.workers import memory_share, room_for_another
from pyengine.model.header import NetHeader
from pyengine.model.tensors import Inputs, Outputs


class BridgeBackend:
    """Await `start` before anything else.

    At any time, a tuned setup that fails gives way to the default, which is in fp32 unless the config says otherwise.
    With the provider "auto", the GPU gives way to WASM. `beside` is the back end of the engine's other network.
    """

    max_batch_size = None

    def __init__(
        self, network: Model, hardware: Hardware, config: Config, wishes: Wishes, beside: "BridgeBackend | None" = None
    ) -> None:
        self.header: NetHeader = network.header
        self.devices = [self]
        self._choices = Choices(network, hardware, config, wishes)
        self._activity: Activity = beside._activity if beside else Activity()
        self._all: list[BridgeBackend] = beside._all if beside else []
        self._all.append(self)
        self._contest: Contest | None = None  # while there is one to hold
        self._fallbacks = self._choices.defaults
        self._failures: list[str] = []
        self._device: WorkerDevice

    async def start(self) -> None:
        if self._choices.settings.onnx_auto_tune is not False:
            contest = Contest(self._choices, self._activity, self._room)
            if winner := contest.remembered():
                self._fallbacks = [winner, *(self._fallbacks if winner.provider == "webgpu" else [])]
            else:
                self._contest = contest
        await self._start_next()

    async def tune(self) -> None:
        """Works in lulls, after the first batch. Await one back end's at a time, or they would time each other."""
        await self._activity.lull()
        device = self._device
        if not self._contest or self._failures:  # a GPU that fails today must not lose for good
            return
        in_use = replace(device.setup, graph=replace(device.setup.graph, form=device.sessions.form))
        winner = await self._contest.hold(in_use if in_use in self._choices.setups else device.setup, device.captures)
        # Loading another setup could stall a search, so it waits for the next start.
        if winner and winner.batch_size and winner.name == in_use.name:
            device.resize(winner.batch_size)

    @property
    def info(self) -> DeviceInfo:
        return self._device.info

    @property
    def captures(self) -> bool:
        return self._device.captures

    @property
    def death(self) -> str | None:
        """Why it will never answer again: a worker has died, and nothing is left to take over."""
        successor = self._device.successor
        return None if self._fallbacks or (successor and not successor.done()) else self._device.death

    @property
    def warnings(self) -> list[str]:
        return self._failures + self._choices.warnings() + self._device.warnings()

    @property
    def batch_size(self) -> int:
        return self._device.batch_size

    @property
    def lanes(self) -> int:
        return self._device.lanes

    def submit(self, batch: Inputs) -> asyncio.Future[Outputs]:
        device = self._device
        outputs = device.sessions.submit(batch)
        if self._fallbacks or device.successor:
            outputs = asyncio.ensure_future(self._or_on_successor(device, outputs, batch))
        self._activity.watch(outputs)
        return outputs

    def close(self) -> None:
        self._activity.end()
        self._fallbacks = []
        self._device.close()

    async def _or_on_successor(self, device: WorkerDevice, outputs: Awaitable[Outputs], batch: Inputs) -> Outputs:
        while True:
            try:
                return require_finite(await outputs)
            except InferenceError as error:
                if device.successor is None:
                    if not self._fallbacks:
                        raise
                    device.close()
                    self._note_failure(device.setup, error)
                    device.successor = asyncio.ensure_future(self._start_next())
            device = await asyncio.shield(device.successor)
            outputs = device.sessions.submit(batch)

    async def _start_next(self) -> WorkerDevice:
        while True:
            setup = self._fallbacks.pop(0)
            try:
                self._device = await WorkerDevice.start(self._choices, setup)
            except InferenceError as error:
                if not self._fallbacks:
                    raise
                self._note_failure(setup, error)
            else:
                return self._device

    def _note_failure(self, failed: Setup, cause: InferenceError) -> None:
        successor = self._fallbacks[0]
        if failed.provider == successor.provider:
            change = f"The tuned choice, {failed.name}, failed, so the default, {successor.name}, takes over."
        else:
            change = f"{TITLES[failed.provider]} failed, so {TITLES[successor.provider]} is in use."
        self._failures.append(f"{change} {cause}")

    def _room(self, others: Sequence[int]) -> int:
        held = [each._device.weight_bytes for each in self._all for _ in range(each.lanes)]
        return room_for_another(memory_share(self._choices.hardware.memory), [*held, *others])
