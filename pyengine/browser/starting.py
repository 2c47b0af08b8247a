"""Importing the engine quickly in a browser.

Every dataclass writes its methods as source and compiles them, which is a quarter of all the importing. So the site's
build records that code, and a browser uses it. Source that was not recorded is compiled as usual.
"""

import dataclasses
import gc
import marshal
from importlib import import_module
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

RECORDING = Path(__file__).with_name("dataclasses.marshal")


def import_quickly(name: str, codes: dict[str, CodeType] | None = None) -> ModuleType:
    """Import a module, with its dataclasses' code taken from the recording.

    `codes` stands in for the recording, and gains what had to be compiled.
    """
    known: dict[str, CodeType] = marshal.loads(RECORDING.read_bytes()) if codes is None else codes

    def run(source: str, *namespaces: Any) -> None:
        if source not in known:
            known[source] = compile(source, "<string>", "exec", dont_inherit=True)
        exec(known[source], *namespaces)

    vars(dataclasses)["exec"] = run  # which it finds before the built-in one
    gc.disable()
    try:
        return import_module(name)
    finally:
        del vars(dataclasses)["exec"]
        gc.freeze()  # imports make little garbage, and what they do make lasts: the collector need never look at it
        gc.enable()
