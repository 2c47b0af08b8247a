"""KataGo's own `benchmark` command."""

import re
import subprocess
import tempfile
from pathlib import Path

from pyengine import Game
from pyengine.records.writer import game_to_sgf

_CONFIG = "rules = tromp-taylor\nnumSearchThreads = {cores}\nnumEigenThreadsPerModel = {cores}\n"


def describe_katago(katago: str) -> str:
    lines = subprocess.run([katago, "version"], capture_output=True, text=True, check=True).stdout.splitlines()
    return ", ".join(line for line in lines if line.startswith(("KataGo", "Using")))


def katago_visits_per_second(katago: str, net: Path, cores: int, game: Game, positions: int, visits: int) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "game.sgf").write_text(game_to_sgf(game))
        Path(scratch, "benchmark.cfg").write_text(_CONFIG.format(cores=cores))
        files = ["-model", str(net.absolute()), "-config", "benchmark.cfg", "-sgf", "game.sgf"]
        sizes = ["-t", str(cores), "-n", str(positions), "-v", str(visits)]
        result = subprocess.run([katago, "benchmark", *files, *sizes], cwd=scratch, capture_output=True, text=True)
    speeds = re.findall(r"visits/s = +([0-9.]+)", result.stdout)
    if result.returncode or not speeds:
        raise OSError(f"katago benchmark failed: {(result.stderr or result.stdout)[-500:]}")
    return float(speeds[-1])
