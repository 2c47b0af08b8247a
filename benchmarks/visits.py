"""Visits per second with real networks: against KataGo on one core, and on two cores against one."""

from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial

from benchmarks.bench import Bench, Measure
from benchmarks.engines import Searcher, Tab, command
from benchmarks.katago import describe_katago, katago_visits_per_second
from benchmarks.table import Row, at_least, not_measured, ratio
from buildtools.testnets import find_test_network
from pyengine.system.machine import allowed_cores

_WARM_UP_VISITS = 64  # a browser optimises WASM only once it has run for a while
_ON_TWO_CORES = {"Chromium, isolated": "Chromium", "Chromium, not isolated": "Chromium", "CPython": "CPython"}


def rows(bench: Bench) -> Iterator[Row]:
    peer = describe_katago(bench.katago)
    for name in bench.nets("b6c96"):
        with ExitStack() as stack:
            speeds = bench.in_turns(_sides(bench, name, stack))
        for host, target in (("Chromium", 1), ("CPython", 2)):
            yield ratio(f"visits/s, {name}, {host}, one core", speeds[host], peer, speeds["KataGo"], at_least(target))
        for host, on_one in _ON_TWO_CORES.items():
            what, target = f"visits/s, {name}, {host}, two cores", at_least(1.7)
            if on_two := speeds.get(f"{host} on two"):
                yield ratio(what, on_two, "one core", speeds[on_one], target)
            else:
                yield not_measured(what, "this machine has one core", target)


def _sides(bench: Bench, name: str, stack: ExitStack) -> dict[str, Measure]:
    net, site = find_test_network(name), bench.site(name)

    def tab(threads: int, isolated: bool) -> Tab:
        return Tab(stack.enter_context(bench.blank_page(site, isolated=isolated)), name, threads)

    ours: dict[str, Searcher] = {"Chromium": tab(1, True), "CPython": stack.enter_context(command(net, 1))}
    if allowed_cores() > 1:
        ours["Chromium, isolated on two"] = tab(2, True)
        ours["Chromium, not isolated on two"] = tab(2, False)
        ours["CPython on two"] = stack.enter_context(command(net, 2))
    for each in ours.values():
        each.visits_per_second(bench.games[0], 2, _WARM_UP_VISITS)
    sizes = {"positions": bench.args.positions, "visits": bench.args.visits}
    sides: dict[str, Measure] = {"KataGo": partial(katago_visits_per_second, bench.katago, net, **sizes)}
    return sides | {host: partial(each.visits_per_second, **sizes) for host, each in ours.items()}
