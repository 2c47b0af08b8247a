"""KataGo's networks and search in pure Python.

The names here are the public API. Each is imported on first use, so reading a record does not load onnxruntime.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from pyengine.version import __version__ as __version__

if TYPE_CHECKING:
    from pyengine.blocking import Engine
    from pyengine.config import ConfigError
    from pyengine.engine import AsyncEngine
    from pyengine.go import BLACK, WHITE, Color, Game, IllegalMove, Rules, RulesError
    from pyengine.inference.backend import InferenceError
    from pyengine.launch import open_engine
    from pyengine.model.reader import NetError
    from pyengine.records import Record, RecordError, read_records
    from pyengine.search.analysis import Analysis, Candidate, Outlook

__all__ = [
    "BLACK",
    "WHITE",
    "Analysis",
    "AsyncEngine",
    "Candidate",
    "Color",
    "ConfigError",
    "Engine",
    "Game",
    "IllegalMove",
    "InferenceError",
    "NetError",
    "Outlook",
    "Record",
    "RecordError",
    "Rules",
    "RulesError",
    "open_engine",
    "read_records",
]

_HOMES = {
    "blocking": ["Engine"],
    "config": ["ConfigError"],
    "engine": ["AsyncEngine"],
    "go": ["BLACK", "WHITE", "Color", "Game", "IllegalMove", "Rules", "RulesError"],
    "inference.backend": ["InferenceError"],
    "launch": ["open_engine"],
    "model.reader": ["NetError"],
    "records": ["Record", "RecordError", "read_records"],
    "search.analysis": ["Analysis", "Candidate", "Outlook"],
}

_NOT_IN_BROWSERS = ["Engine", "open_engine"] if sys.platform == "emscripten" else []
for _name in _NOT_IN_BROWSERS:
    __all__.remove(_name)


def __getattr__(name: str) -> Any:
    if name in _NOT_IN_BROWSERS:
        raise ImportError(f"A browser has no {name}. Use `engine`, the AsyncEngine that is already running.")
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
