"""The networks that an engine may choose among, where its user has named none."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from math import inf
from typing import Generic, Protocol, TypeVar

from pyengine.inference.evaluator import Evaluator
from pyengine.model.catalogue import CATALOGUE, KnownNet

QUICK = CATALOGUE["b6c96"]
STRONG = CATALOGUE["b10c384"]  # the best for its cost on any device
LARGER = tuple(net for net in CATALOGUE.values() if net.rating > STRONG.rating)

_FORECAST_MARGIN = 3  # a small network is timed in small batches and as it warms up, so a forecast by it is low
_LARGER_MARGIN = 8  # a larger network has to afford this many times the least search, to be worth its download


class _Evaluating(Protocol):
    evaluator: Evaluator


E = TypeVar("E", bound=_Evaluating)


class NetWithheld(Exception):
    """A network may not be downloaded until the user agrees."""


@dataclass(frozen=True, slots=True)
class Need:
    """What a task asks of a network: at least so many visits, in the time that a person will wait."""

    visits: int
    seconds: float


@dataclass(frozen=True, slots=True)
class Choice(Generic[E]):
    """The engine for a task."""

    engine: E
    visits: int | None  # that it can make in the task's time, if its speed is known


class Lineup(Generic[E]):
    """An engine, and engines with stronger networks, which are opened when a task first has time for them.

    Until `offer` is called there are none, so a user who names a network gets exactly that one.
    """

    def __init__(self, first: E) -> None:
        self.first = first
        self.failures: dict[str, Exception] = {}  # by the network's name
        self._engines: dict[KnownNet, E] = {}
        self._offers: list[KnownNet] = []
        self._opening: dict[KnownNet, asyncio.Future[None]] = {}
        self._open: Callable[[KnownNet], Awaitable[E]]

    def offer(self, own: str, names: Iterable[str], open_engine: Callable[[KnownNet], Awaitable[E]]) -> None:
        """Let tasks choose. `own` is the first engine's network, and `names` are those that can be had.

        A first network from outside the catalogue is kept to, since nothing says whether another is stronger.
        """
        if (first := CATALOGUE.get(own)) is None or not first.rating:
            return
        self._engines[first], self._open = self.first, open_engine
        available = set(names)
        self._offers = [net for net in (STRONG, *LARGER) if net.name in available and net.rating > first.rating]
        if STRONG.name not in available and STRONG.rating > first.rating:
            self.failures[STRONG.name] = LookupError("it is not among the networks at hand")

    @property
    def chooses(self) -> bool:
        """Whether the choice of network is the engine's."""
        return bool(self._engines)

    @property
    def has_offers(self) -> bool:
        """Whether any stronger network can be had."""
        return bool(self._offers)

    @property
    def engines(self) -> list[E]:
        """Those that are open, the weakest first."""
        return [self._engines[net] for net in sorted(self._engines, key=lambda net: net.rating)] or [self.first]

    def can_offer(self, net: KnownNet) -> bool:
        """Whether a network is stronger than the first, and can be had."""
        return net in self._offers

    def engine_of(self, net: KnownNet) -> E | None:
        """A network's engine, if it is open."""
        return self._engines.get(net)

    def speed(self, net: KnownNet, area: int) -> float | None:
        """A network's evaluations a second here: as measured, or else going by the strongest that has been."""
        timed = {each: speed for each, engine in self._engines.items() if (speed := engine.evaluator.speed(area))}
        basis = net if net in timed else max(timed, key=lambda each: each.rating, default=None)
        return timed[basis] * basis.cost / net.cost if basis else None

    def next_step(self, need: Need, area: int, after: E) -> KnownNet | None:
        """The network to go on to after an engine's, if one is stronger and would meet a need."""
        floor = next((net.rating for net, engine in self._engines.items() if engine is after), inf)
        offers = [net for net in self._offers if net.rating > floor and not self._has_failed(net)]
        if STRONG in offers:
            return STRONG if self._affords(STRONG, need.visits, need.seconds, area) else None
        if after.evaluator.backend.info.device == "CPU":
            return None
        fitting = (net for net in offers if self._affords(net, _LARGER_MARGIN * need.visits, need.seconds, area))
        return max(fitting, key=lambda net: net.rating, default=None)

    def fetch(self, net: KnownNet) -> asyncio.Future[None]:
        """Open a network in the background. The future never fails: `engines` or `failures` has the outcome."""
        if net not in self._opening:
            self._opening[net] = asyncio.ensure_future(self._fetch(net))
        return self._opening[net]

    async def choose(self, need: Need, area: int, patience: float = 0) -> Choice[E]:
        """The strongest engine that meets a need, or else the first.

        If a stronger one would, it is fetched, and waited for up to `patience` seconds.
        """
        if wanted := self.next_step(need, area, self.engines[-1]):
            await asyncio.wait([self.fetch(wanted)], timeout=patience)
        return self.best_open(need, area)

    def best_open(self, need: Need, area: int) -> Choice[E]:
        """The strongest engine that is open and meets a need, or else the first."""
        fitting = [net for net in self._engines if self._affords(net, need.visits, need.seconds, area)]
        best = max(fitting, key=lambda net: net.rating, default=None)
        speed = self.speed(best, area) if best else self.first.evaluator.speed(area)
        return Choice(self._engines[best] if best else self.first, max(int(speed * need.seconds), 1) if speed else None)

    def drop(self, engine: E, cause: Exception) -> None:
        """Do without a stronger engine that has failed."""
        for net in [net for net, each in self._engines.items() if each is engine and each is not self.first]:
            self.failures[net.name] = cause
            self._engines.pop(net).evaluator.backend.close()

    def try_again(self) -> None:
        """Forget why networks could not be opened."""
        for net in self._offers:
            self.failures.pop(net.name, None)

    def close(self) -> None:
        """Free the stronger networks."""
        self._offers = []
        for opening in self._opening.values():
            if not opening.get_loop().is_closed():
                opening.cancel()
        for engine in self.engines[1:]:
            engine.evaluator.backend.close()

    def _has_failed(self, net: KnownNet) -> bool:
        """Asking again for one that was withheld costs nothing, and the user may have agreed since."""
        return not isinstance(self.failures.get(net.name, NetWithheld()), NetWithheld)

    def _affords(self, net: KnownNet, visits: int, seconds: float, area: int) -> bool:
        """Whether a network can make so many visits in time. Until it is timed, only a larger one has to prove it."""
        speed, engine = self.speed(net, area), self._engines.get(net)
        if net in LARGER or (engine and engine.evaluator.speed(area)):
            return bool(speed and speed * seconds >= visits)
        return not speed or _FORECAST_MARGIN * speed * seconds >= visits

    async def _fetch(self, net: KnownNet) -> None:
        try:
            if net not in self._engines:
                self._engines[net] = await self._open(net)
            self.failures.pop(net.name, None)
        except Exception as error:  # whatever it is, the first network can still do the work
            self.failures[net.name] = error
        finally:
            del self._opening[net]
