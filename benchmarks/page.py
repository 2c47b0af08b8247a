"""The page's review of a long game: how soon it has something to show, and how smoothly the user can step meanwhile."""

from collections.abc import Iterator
from statistics import quantiles
from time import perf_counter

from playwright.sync_api import Browser

from benchmarks.bench import Bench
from benchmarks.games import first_moves
from benchmarks.startup import open_game
from benchmarks.table import Row, amount, at_most, not_measured
from pyengine import Game
from pyengine.lineup import QUICK, STRONG

_MOVES = 250
_PATIENCE_MS = 300_000
_SECONDS_TARGET = at_most(20, " s")

# It steps up to eight times a second from when the engine is ready until the review has something to show, and a little
# longer. A step's delay runs from when its key was due, so that it includes any wait for a busy page, to the end of the
# frame that shows it.
_STEP_AND_WATCH = """
const seen = {}, delays = [], STEP_MS = 125, LEAST_STEPS = 120;
const has = (selector) => document.querySelector(selector) !== null;
const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

async function step() {
  while (!(seen.graph && seen.cards) || delays.length < LEAST_STEPS) {
    const due = performance.now() + STEP_MS;
    await new Promise((done) => setTimeout(done, STEP_MS));
    const [shown, last] = document.querySelector(".counter").textContent.split("/").map(Number);
    const key = shown < last ? "ArrowRight" : "Home";
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    await painted();
    if (parseInt(document.querySelector(".counter").textContent) === shown) throw new Error("A step was not shown.");
    delays.push(performance.now() - due);
  }
  return { seconds: (Math.max(seen.graph, seen.cards) - seen.ready) / 1000, delays };
}

new MutationObserver(() => {
  const now = performance.now();
  if (has('.depth:not([data-state="filling"]), .graph-card .stronger')) seen.graph ??= now;
  if (has('[data-testid="mistake"]')) seen.cards ??= now;
  if (seen.ready || !has(".engine.ready") || !has(".counter")) return;
  seen.ready = now;
  step().then((result) => (window.result = result), (error) => (window.result = { error: error.message }));
}).observe(document, { childList: true, subtree: true, attributeFilter: ["class", "data-state"] });
"""


def rows(bench: Bench) -> Iterator[Row]:
    games = long_games(bench)
    for net in bench.nets(QUICK.name):
        what = f"the whole graph and first mistake cards of {_MOVES} moves, {net}, while stepping"
        if not games:
            yield not_measured(what, f"no game has {_MOVES} moves", _SECONDS_TARGET)
            continue
        with bench.serving(bench.site(net, STRONG.name)) as url:
            runs = [_review(bench, url, games[repeat % len(games)]) for repeat in range(bench.args.repeats)]
        yield amount(what, [seconds for seconds, _ in runs], _SECONDS_TARGET)
        percentiles = [quantiles(delays, n=100) for _, delays in runs]
        yield amount(
            "from a key to its frame meanwhile, median", [each[49] for each in percentiles], at_most(50, " ms")
        )
        yield amount("the same, 95th percentile", [each[94] for each in percentiles], at_most(100, " ms"))


def long_games(bench: Bench) -> list[Game]:
    """The first 250 moves of each game that has so many."""
    return [first_moves(game, _MOVES, game.rules) for game in bench.games if len(game.moves) >= _MOVES]


def finished_review_seconds(bench: Bench, browser: Browser, *nets: str) -> float:
    """The seconds from opening a long game on a site with these networks until its review has ended."""
    if not (games := long_games(bench)):
        raise ValueError(f"No game has {_MOVES} moves.")
    with bench.serving(bench.site(*nets)) as url, browser.new_page() as page:
        started = perf_counter()
        open_game(page, url, games[0])
        page.locator('.depth[data-state="finished"]').wait_for(timeout=_PATIENCE_MS)
        return perf_counter() - started


def _review(bench: Bench, url: str, game: Game) -> tuple[float, list[float]]:
    """Seconds from the engine being ready, and each step's delay in milliseconds."""
    with bench.browser.new_page(viewport={"width": 1360, "height": 860}) as page:
        page.add_init_script(f"{{{_STEP_AND_WATCH}}}")
        open_game(page, url, game)
        result = page.wait_for_function("window.result", polling=500, timeout=_PATIENCE_MS).json_value()
    if "error" in result:
        raise ValueError(result["error"])
    return result["seconds"], result["delays"]
