"""The engine in a Chromium tab, through the same `createEngine` as the page uses."""

from playwright.sync_api import Page

from benchmarks.games import SIZE, spread_turns
from pyengine import Game

_START = """async (options) => {
  const { createEngine } = await import("./pyengine.js");
  window.engine = await createEngine(options);
  return engine.info;
}"""

# Every query starts with no tree and an empty cache, as each position of `katago benchmark` does.
_VISITS_PER_SECOND = """async (queries) => {
  let [visits, milliseconds] = [0, 0];
  for (const query of queries) {
    for await (const _ of engine.analyze({ action: "clear_cache" }));
    const start = performance.now();
    for await (const reply of engine.analyze(query)) visits += reply.rootInfo.visits;
    milliseconds += performance.now() - start;
  }
  return (1000 * visits) / milliseconds;
}"""


class Tab:
    def __init__(self, page: Page, net: str, threads: int) -> None:
        self._page = page
        config = {"onnxAutoTune": False}  # it would run while a peer is being timed
        info = page.evaluate(_START, {"net": net, "provider": "wasm", "threads": threads, "config": config})
        if info["threads"] != threads:
            raise ValueError(f"{threads} threads were asked for, but the engine has {info}")

    def visits_per_second(self, game: Game, positions: int, visits: int) -> float:
        queries = [_query(game, turn, visits) for turn in spread_turns(game, positions)]
        return float(self._page.evaluate(_VISITS_PER_SECOND, queries))


def _query(game: Game, turn: int, visits: int) -> dict[str, object]:
    return {
        "moves": [[color.name[0], vertex] for color, vertex in game.moves[:turn]],
        "rules": "tromp-taylor",  # as `katago benchmark` has them
        "komi": 7.5,
        "boardXSize": SIZE,
        "boardYSize": SIZE,
        "maxVisits": visits,
        "overrideSettings": {"wideRootNoise": 0},  # it widens a search, and `katago benchmark` has none
    }
