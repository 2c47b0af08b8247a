"""Boards up to 50x50, from the protocols down to a real network."""

import json
import re
import subprocess
import sys

import pytest

BIG = ["-override-config", "maxBoardSizeForNNBuffer=50,maxVisits=3"]


def run(command, model, lines):
    arguments = [sys.executable, "-m", "pyengine", command, "-model", str(model), *BIG]
    return subprocess.run(
        arguments, input="\n".join(lines), capture_output=True, text=True, check=True, timeout=200
    ).stdout


def test_analysis(net_path):
    sizes = {"square": (50, 50), "oblong": (39, 26), "too large": (51, 50)}
    common = {"rules": "chinese", "moves": [["B", "AM23"]], "includeOwnership": True, "includePolicy": True}
    queries = [json.dumps(common | {"id": name, "boardXSize": x, "boardYSize": y}) for name, (x, y) in sizes.items()]
    replies = {
        reply["id"]: reply for reply in map(json.loads, run("analysis", net_path("b6c96"), queries).splitlines())
    }
    assert "50" in replies.pop("too large")["error"]
    for name in "square", "oblong":
        (width, height), reply = sizes[name], replies[name]
        stone = (height - 23) * width + 36
        assert reply["rootInfo"]["visits"] == 3
        assert [index for index, prior in enumerate(reply["policy"]) if prior < 0] == [stone]
        assert sum(reply["policy"]) + 1 == pytest.approx(1, abs=1e-3)
        assert len(reply["ownership"]) == width * height
        assert reply["ownership"][stone] < -0.2  # Black's, as White sees it


def test_gtp(net_path):
    commands = ["boardsize 50", "play b AZ50", "kata-raw-nn 0", "genmove w", "play w AZ50"]
    _, _, raw, move, refusal = run("gtp", net_path("b6c96"), commands).strip().split("\n\n")
    rows = [line.split() for line in raw.partition("policy\n")[2].partition("policyPass")[0].splitlines()]
    assert [len(row) for row in rows] == [50] * 50
    assert rows[0][-1] == "NAN"
    assert re.fullmatch(r"= ([A-Z]{1,2}[0-9]{1,2}|pass)", move)
    assert refusal.startswith("? illegal")
