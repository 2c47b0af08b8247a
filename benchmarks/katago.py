"""KataGo's own `benchmark` command."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from buildtools.cache import CACHE
from pyengine import Game
from pyengine.model.downloads import conda_client
from pyengine.records.writer import game_to_sgf

_CONFIG = "rules = tromp-taylor\nnumSearchThreads = {cores}\nnumEigenThreadsPerModel = {cores}\n"


def find_katago(chosen: str | None) -> str:
    """The program that was named, or the one on PATH, or conda-forge's CPU build."""
    prefix = CACHE / "katago"
    installed = os.pathsep.join(str(prefix / folder) for folder in ("bin", "Library/bin"))
    found = shutil.which(chosen) if chosen else shutil.which("katago") or shutil.which("katago", path=installed)
    if not found and not chosen and (client := conda_client()):
        print(f"Installing conda-forge's katago in {prefix}", file=sys.stderr)
        options = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix", str(prefix)]
        subprocess.run([client, "create", *options, "katago=1.16.4=cpu*"], check=True, stdout=sys.stderr)
        found = shutil.which("katago", path=installed)
    if not found:
        raise FileNotFoundError(f"{chosen or 'katago'} was not found. Give --katago, or put a conda client on PATH.")
    return str(Path(found).absolute())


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
