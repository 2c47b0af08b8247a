"""An engine for this machine, from a network's name and a config."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, closing
from pathlib import Path
from typing import cast

from pyengine.config import Config
from pyengine.engine import AsyncEngine, largest_board
from pyengine.graph import read_model
from pyengine.inference.native import NativeBackend
from pyengine.inference.native.child import in_daemon
from pyengine.lineup import LARGER, STRONG
from pyengine.model.catalogue import KnownNet
from pyengine.model.downloads import cache_root, find_network, local_copies

DEFAULT_MODEL = "b10c128"


def open_engine(
    model: str | Path | None = None,
    config: Config | Mapping[str, object] | str | Path | None = None,
    *,
    human_model: str | Path | None = None,
) -> AsyncEngine:
    """Load a network on this machine's best device.

    `model` is a catalogue name, fetched on first use, or a file. Without one it is b10c128, and a review may go on to
    stronger networks. `config` is KataGo's keys, or a file of them.
    """
    if isinstance(config, str | Path):
        config = Config.read([config])
    elif not isinstance(config, Config):
        config = Config(config)
    with ExitStack() as on_failure:
        first = DEFAULT_MODEL if model is None else model
        backend = on_failure.enter_context(closing(_open_backend(first, config, 0)))
        human = on_failure.enter_context(closing(_open_backend(human_model, config, 1))) if human_model else None
        engine = AsyncEngine(backend, config, human)
        on_failure.pop_all()
    if model is None:
        offer_networks(engine, DEFAULT_MODEL, [STRONG.name, *larger_at_hand()], find_network)
    return engine


def larger_at_hand() -> list[str]:
    """The names of the networks beyond the strong one that this machine has. They are too large to fetch unasked."""
    return [net.name for net in LARGER if local_copies(net)]


def offer_networks(engine: AsyncEngine, own: str, names: Iterable[str], find: Callable[[str], Path]) -> None:
    """Let an engine of `open_engine`'s choose among stronger networks than `own`. `find` gives the file of a name."""
    first = cast(NativeBackend, engine.evaluator.backend)

    async def open_stronger(net: KnownNet) -> AsyncEngine:
        opening = in_daemon(lambda: _open_backend(find(net.name), engine.config, 0, beside=first))
        try:
            return engine.with_network(await asyncio.wrap_future(opening))
        except asyncio.CancelledError:  # the engine was closed, and the thread cannot be stopped
            opening.add_done_callback(lambda done: None if done.exception() else done.result().close())
            raise

    engine.lineup.offer(own, names, open_stronger)


def _open_backend(name: str | Path, config: Config, number: int, beside: NativeBackend | None = None) -> NativeBackend:
    path = find_network(str(name))
    with path.open("rb") as file:
        model = read_model(file, path.name)
    board = largest_board(config)
    return NativeBackend(model, config, number=number, largest_board=board, cache_root=cache_root(), beside=beside)
