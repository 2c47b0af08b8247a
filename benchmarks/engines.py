"""Our engine as its users reach it: through `createEngine` in a tab, and as `pyengine analysis`."""

import json
import subprocess
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter
from typing import Any

from playwright.sync_api import Page

from benchmarks.cores import CAN_PIN, pinned
from benchmarks.games import spread_turns
from pyengine import Game

_START = """async (options) => {
  const { createEngine } = await import("./pyengine.js");
  window.engine = await createEngine(options);
  return engine.info;
}"""

_ASK = """async (query) => {
  const start = performance.now();
  const replies = await Array.fromAsync(engine.analyze(query));
  return [replies.at(-1), (performance.now() - start) / 1000];
}"""


class Searcher(ABC):
    @abstractmethod
    def ask(self, query: dict[str, object]) -> tuple[dict[str, Any], float]:
        """The reply, and the seconds until it came."""

    def visits_per_second(self, game: Game, positions: int, visits: int) -> float:
        """Every search starts with no tree and an empty cache, as those of `katago benchmark` do."""
        done = seconds = 0.0
        for turn in spread_turns(game, positions):
            self.ask({"action": "clear_cache"})
            reply, took = self.ask(_query(game, turn, visits))
            done += reply["rootInfo"]["visits"]
            seconds += took
        return done / seconds


class Tab(Searcher):
    def __init__(self, page: Page, net: str, threads: int = 1, provider: str = "wasm", **config: object) -> None:
        self._page = page
        config["onnxAutoTune"] = False  # it would run while a peer is being timed
        self.info = page.evaluate(_START, {"net": net, "provider": provider, "threads": threads, "config": config})
        if self.info["threads"] != threads:
            raise ValueError(f"{threads} threads were asked for, but the engine has {self.info}")

    def ask(self, query: dict[str, object]) -> tuple[dict[str, Any], float]:
        reply, seconds = self._page.evaluate(_ASK, query)
        return reply, seconds


class Command(Searcher):
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process = process

    def ask(self, query: dict[str, object]) -> tuple[dict[str, Any], float]:
        assert self._process.stdin
        assert self._process.stdout
        start = perf_counter()
        print(json.dumps({"id": "timed"} | query), file=self._process.stdin, flush=True)
        line = self._process.stdout.readline()
        if not line or "error" in (reply := json.loads(line)):
            raise OSError(f"pyengine analysis failed: {line or 'it has ended'}")
        return reply, perf_counter() - start


@contextmanager
def command(net: Path, cores: int, **config: object) -> Iterator[Command]:
    """The whole process, search and all, keeps to these cores."""
    settings = "onnxAutoTune=false" if CAN_PIN else f"onnxAutoTune=false,onnxNumThreads={cores}"
    settings += "".join(f",{key}={value}" for key, value in config.items())
    line = [sys.executable, "-m", "pyengine", "analysis", "-model", str(net), "-override-config", settings]
    with pinned(cores):
        pipe = subprocess.PIPE
        process = subprocess.Popen(line, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True)
    with process:
        yield Command(process)


def _query(game: Game, turn: int, visits: int) -> dict[str, object]:
    return {
        "moves": [[color.name[0], vertex] for color, vertex in game.moves[:turn]],
        "rules": "tromp-taylor",  # as `katago benchmark` has them
        "komi": 7.5,
        "boardXSize": game.grid.width,
        "boardYSize": game.grid.height,
        "maxVisits": visits,
        "overrideSettings": {"wideRootNoise": 0},  # it widens a search, and `katago benchmark` has none
    }
