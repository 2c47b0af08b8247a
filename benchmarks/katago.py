"""KataGo's own `benchmark` command, on one core."""

import re
import subprocess
import tempfile
from pathlib import Path

from benchmarks.cores import pinned
from pyengine import Game
from pyengine.records.writer import game_to_sgf

_CONFIG = "rules = tromp-taylor\nnumSearchThreads = 1\nnumEigenThreadsPerModel = 1\n"


def describe_katago(katago: str) -> str:
    return subprocess.run([katago, "version"], capture_output=True, text=True, check=True).stdout.splitlines()[0]


def katago_visits_per_second(katago: str, net: Path, game: Game, positions: int, visits: int) -> float:
    with tempfile.TemporaryDirectory() as scratch, pinned(1):
        Path(scratch, "game.sgf").write_text(game_to_sgf(game))
        Path(scratch, "benchmark.cfg").write_text(_CONFIG)
        files = ["-model", str(net.absolute()), "-config", "benchmark.cfg", "-sgf", "game.sgf"]
        sizes = ["-t", "1", "-n", str(positions), "-v", str(visits)]
        result = subprocess.run([katago, "benchmark", *files, *sizes], cwd=scratch, capture_output=True, text=True)
    speeds = re.findall(r"visits/s = +([0-9.]+)", result.stdout)
    if result.returncode or not speeds:
        raise OSError(f"katago benchmark failed: {(result.stderr or result.stdout)[-500:]}")
    return float(speeds[-1])
