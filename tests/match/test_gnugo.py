"""Real games against GNU Go, which knows none of KataGo's extensions and counts for itself."""

import os
import shutil
import subprocess
import sys

import pytest

from pyengine.cli import main
from pyengine.records import load_records

GNUGO = shutil.which("gnugo", path=os.pathsep.join([os.environ.get("PATH", ""), "/usr/games"]))


@pytest.mark.skipif(not GNUGO, reason="GNU Go is not installed")
@pytest.mark.parametrize("rules", ["japanese", "chinese"])
def test_a_timed_game_is_counted_as_gnugo_counts_it(net_path, tmp_path, rules):
    settings = "maxVisits=4,onnxNumThreads=1,nnRandomize=false,searchRandSeed=1"
    ours = f'"{sys.executable}" -m pyengine gtp -model "{net_path("b6c96")}" -override-config {settings}'
    flags = f"--mode gtp --level 1 --seed 1 --never-resign --{rules}-rules"
    options = ["--size", "9", "--rules", rules, "--time", "canadian 300 300 5", "--games", "1", "--out", str(tmp_path)]
    assert main(["match", ours, f'"{GNUGO}" {flags}', *options]) == 0

    (record,) = load_records(tmp_path / "game-0001.sgf")
    script = "loadsgf game-0001.sgf\nfinal_score\n"
    counted = subprocess.run([GNUGO, *flags.split()], input=script, capture_output=True, text=True, cwd=tmp_path)
    assert f"RE[{counted.stdout.split()[-1]}]" in record.to_sgf()
    assert record.move_count > 25
    assert record.warnings == []
