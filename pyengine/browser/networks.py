"""A tab's networks: those that the engine starts with, and stronger ones, which come from the site on first need."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

from pyengine.engine import AsyncEngine
from pyengine.graph import Model, read_model
from pyengine.inference.backend import InferenceError
from pyengine.inference.bridge import BridgeBackend, BridgeOptions
from pyengine.inference.bridge.hardware import from_js
from pyengine.lineup import STRONG, NetWithheld
from pyengine.model.catalogue import KnownNet


class NetSupplier(Protocol):
    """What the engine worker does with the site's networks, by name."""

    def isNetKept(self, name: str) -> Awaitable[bool]: ...  # noqa: N802

    def fetchNet(self, name: str, on_progress: Callable[[int], None]) -> Awaitable[str]:  # noqa: N802
        """Give the path of the file. `on_progress` gets the bytes that have arrived."""


class StrongerNets:
    """Supplies an engine's lineup with the site's networks, and keeps track of how that is going.

    `on_change` is called whenever `status` may have changed, and `tune` with each back end that has started.
    """

    def __init__(
        self,
        engine: AsyncEngine,
        first: BridgeBackend,
        options: BridgeOptions,
        supplier: NetSupplier,
        on_change: Callable[[], None],
        tune: Callable[[BridgeBackend], None],
    ) -> None:
        self.may_download = False
        self._engine = engine
        self._first = first
        self._options = options
        self._supplier = supplier
        self._on_change = on_change
        self._tune = tune
        self._site: dict[str, Mapping[str, Any]] = {}
        self._wanted = STRONG
        self._stage: str | None = None  # while it is on its way
        self._loaded = 0

    def offer(self, own: str, site: Sequence[Mapping[str, Any]]) -> None:
        """Let the engine choose among the site's networks, as the manifest lists them. `own` is the one that it has."""
        self._site = {net["name"]: net for net in site}
        self._engine.lineup.offer(own, self._site, self._open)

    def status(self) -> dict[str, object] | None:
        """`StrongerNet` of web/src/engine/types.ts, for the network that was last wanted. None if none ever will be."""
        lineup, net = self._engine.lineup, self._wanted
        failure = lineup.failures.get(net.name)
        if not lineup.can_offer(net):
            return {"net": net.name, "state": "missing", "bytes": 0, "loaded": 0} if failure else None
        status = {"net": net.name, "bytes": self._bytes(net), "loaded": self._loaded}
        if self._stage or not failure:
            return status | {"state": self._stage or ("ready" if lineup.engine_of(net) else "offered")}
        if isinstance(failure, NetWithheld):
            return status | {"state": "offered" if self.may_download else "withheld"}
        return status | {"state": "failed", "reason": str(failure) or type(failure).__name__}

    def drop_the_dead(self) -> None:
        """Take a network whose workers have died out of the lineup. The first one goes on."""
        for engine in self._engine.lineup.engines[1:]:
            if isinstance(backend := engine.evaluator.backend, BridgeBackend) and (death := backend.death):
                self._engine.lineup.drop(engine, InferenceError(death))

    async def _open(self, net: KnownNet) -> AsyncEngine:
        listed = self._site[net.name]
        self._engine.lineup.fetch(net).add_done_callback(lambda _: self._enter(net, None, self._loaded))
        is_kept = await self._supplier.isNetKept(net.name)
        if not (is_kept or self.may_download):
            raise NetWithheld(f"its download of {self._bytes(net) / 1e6:.0f} MB has not been agreed to")
        stage = "loading" if is_kept else "downloading"
        self._enter(net, stage, 0)
        fetching = self._supplier.fetchNet(net.name, lambda loaded: self._enter(net, stage, loaded))
        path = Path(await from_js(fetching, OSError))
        self._enter(net, "loading", self._bytes(net))
        options = replace(self._options, networks=self._options.networks + 1, sha256=listed["sha256"], is_named=False)
        model = take_network(path, net.name)
        backend = BridgeBackend(model, self._first.host.hardware, self._engine.config, options, beside=self._first)
        await backend.start()
        self._tune(backend)
        return self._engine.with_network(backend)

    def _bytes(self, net: KnownNet) -> int:
        """The size of a network's download."""
        listed = self._site[net.name]
        return int((listed.get("compact") or listed)["bytes"])

    def _enter(self, net: KnownNet, stage: str | None, loaded: int) -> None:
        self._wanted, self._stage, self._loaded = net, stage, loaded
        self._on_change()


def take_network(path: Path, name: str) -> Model:
    """Read a network from a file that JavaScript has handed over, and delete the file."""
    with path.open("rb") as file:
        path.unlink()
        return read_model(file, name)
