"""An engine for this machine, from a network's name and a config."""

from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from pyengine.config import Config, setting
from pyengine.engine import AsyncEngine
from pyengine.inference.native import NativeBackend
from pyengine.model.downloads import find_network
from pyengine.model.reader import read_network

DEFAULT_MODEL = "b10c128"


@dataclass(frozen=True, slots=True)
class DeviceParams:
    onnx_num_threads: int | None = setting(None, 1, 1024)
    onnx_graph_form: str = "auto"


def open_engine(
    model: str | Path = DEFAULT_MODEL,
    config: Config | Mapping[str, object] | str | Path | None = None,
    *,
    human_model: str | Path | None = None,
) -> AsyncEngine:
    """`model` is a catalogue name, fetched on first use, or a file. `config` is KataGo's keys, or a file of them."""
    if isinstance(config, str | Path):
        config = Config.read([config])
    elif not isinstance(config, Config):
        config = Config(config)
    with ExitStack() as on_failure:
        backend = on_failure.enter_context(closing(_open_backend(model, config)))
        human = on_failure.enter_context(closing(_open_backend(human_model, config))) if human_model else None
        engine = AsyncEngine(backend, config, human)
        on_failure.pop_all()
    return engine


def _open_backend(model: str | Path, config: Config) -> NativeBackend:
    device = config.apply(DeviceParams())
    path = find_network(str(model))
    with path.open("rb") as file:
        network = read_network(file, path.name)
    return NativeBackend(network, form=device.onnx_graph_form, threads=device.onnx_num_threads)
