"""An engine for this machine, from a network's name and a config."""

from collections.abc import Mapping
from contextlib import ExitStack, closing
from pathlib import Path

from pyengine.config import Config
from pyengine.engine import AsyncEngine, largest_board
from pyengine.graph import read_model
from pyengine.inference.native import NativeBackend
from pyengine.model.downloads import cache_root, find_network

DEFAULT_MODEL = "b10c128"


def open_engine(
    model: str | Path = DEFAULT_MODEL,
    config: Config | Mapping[str, object] | str | Path | None = None,
    *,
    human_model: str | Path | None = None,
) -> AsyncEngine:
    """Load a network on this machine's best device.

    `model` is a catalogue name, fetched on first use, or a file. `config` is KataGo's keys, or a file of them.
    """
    if isinstance(config, str | Path):
        config = Config.read([config])
    elif not isinstance(config, Config):
        config = Config(config)
    with ExitStack() as on_failure:
        backend = on_failure.enter_context(closing(_open_backend(model, config, 0)))
        human = on_failure.enter_context(closing(_open_backend(human_model, config, 1))) if human_model else None
        engine = AsyncEngine(backend, config, human)
        on_failure.pop_all()
    return engine


def _open_backend(name: str | Path, config: Config, number: int) -> NativeBackend:
    path = find_network(str(name))
    with path.open("rb") as file:
        model = read_model(file, path.name)
    return NativeBackend(model, config, number=number, largest_board=largest_board(config), cache_root=cache_root())
