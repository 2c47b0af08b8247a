"""On 19x19, in Chromium's WASM: the tuned graph against the plain one, and our search against KataGo's."""

import argparse
import platform
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.games import games_in, own_games
from benchmarks.graphs import LoadedGraph
from benchmarks.katago import describe_katago, katago_visits_per_second
from benchmarks.tab import Tab
from buildtools.chromium import FLAGS, install_chromium, system_chromium
from buildtools.peers import find_katago
from buildtools.processes import BuildError
from buildtools.site import build_site
from buildtools.testnets import find_test_network
from pyengine import Game
from pyengine.hosting.server import SiteServer
from pyengine.hosting.site import assemble_site
from pyengine.inference.machine import allowed_cores
from pyengine.model.reader import read_network

Measure = Callable[[Game], float]

_OWN_GAMES = 3


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--nets", nargs="+", default=["b6c96", "b10c128"], help="catalogue names")
    parser.add_argument("--games", type=Path, metavar="DIR", help="your records, in place of the engine's own games")
    parser.add_argument("--katago", type=Path, metavar="FILE", help="by default conda-forge's 1.16.4")
    parser.add_argument("--repeats", type=_positive, default=3)
    parser.add_argument("--evaluations", type=_positive, default=64, help="for each timing of a graph")
    parser.add_argument("--positions", type=_positive, default=3, help="positions for each timing of a search")
    parser.add_argument("--visits", type=_positive, default=100, help="for each of those")
    return parser.parse_args()


def main(args: argparse.Namespace, built: Path) -> None:
    katago = str(args.katago.absolute()) if args.katago else find_katago()
    nets = {name: find_test_network(name) for name in args.nets}
    games = games_in(args.games) if args.games else own_games(find_test_network("b6c96"), min(args.repeats, _OWN_GAMES))
    repeats = [games[repeat % len(games)] for repeat in range(args.repeats)]
    build_site(copy_to=built)
    install_chromium()
    site = {**assemble_site(nets.values(), built), "blank.html": b"<!doctype html>"}
    with SiteServer(site, 0) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=system_chromium(), args=FLAGS)
        print(f"{platform.machine()}, {allowed_cores()} cores; Chromium {browser.version}; {describe_katago(katago)}")
        print(f"Medians of {args.repeats} interleaved repeats, with the lowest and highest ratio.\n")

        def blank_page() -> Page:
            page = browser.new_page()
            page.goto(f"{server.url}blank.html")
            return page

        for name, net in nets.items():
            with blank_page() as page:
                network = read_network(net.read_bytes(), name)
                graphs = {form: LoadedGraph(page, site, network, form) for form in ("tuned", "plain")}
                pair = {
                    form: partial(graph.evaluations_per_second, evaluations=args.evaluations)
                    for form, graph in graphs.items()
                }
                compare(f"{name} evaluations/s, 1 core", repeats, **pair)
            for cores in sorted({1, allowed_cores()}):
                with blank_page() as page:
                    sizes = {"positions": args.positions, "visits": args.visits}
                    ours = partial(Tab(page, name, cores).visits_per_second, **sizes)
                    theirs = partial(katago_visits_per_second, katago, net, cores, **sizes)
                    compare(f"{name} visits/s, {cores} core{'s' * (cores > 1)}", repeats, page=ours, katago=theirs)
        server.shutdown()


def compare(title: str, games: Sequence[Game], **pair: Measure) -> None:
    """The two take turns, so that a change in the machine's speed reaches both."""
    for measure in pair.values():
        measure(games[0])  # not counted: a browser optimises WASM only once it has run for a while
    rounds = [[measure(game) for measure in pair.values()] for game in games]
    ratios = [first / second for first, second in rounds]
    speeds = "".join(f"{name:>8} {median(each):7.1f}" for name, *each in zip(pair, *rounds, strict=True))
    print(f"{title:<32}{speeds}   {median(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f})", flush=True)


def _positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


if __name__ == "__main__":
    try:
        with tempfile.TemporaryDirectory() as scratch:
            main(parse_arguments(), Path(scratch))
    except (OSError, ValueError, BuildError) as error:
        sys.exit(str(error))
