"""Config files that KataGo starts with: we start with them too, and read the same values."""

import subprocess
from pathlib import Path

import pytest

from pyengine.config import Config, ConfigError
from pyengine.search.params import Limits
from tests.clients.processes import Analysis, Gtp
from tests.clients.queries import USUAL
from tests.clients.test_gtp_like_katago import CONFIG

INCLUDED = {"base.cfg": CONFIG, "five.cfg": "maxVisits = 5", "a b/six.cfg": "@include ../five.cfg\nmaxVisits = 6"}

TEXTS = [
    "",
    "maxVisits=7",
    "\t maxVisits\t=  7  # few = good\r\n",
    "maxVisits = 7#8",
    'maxVisits = "7"',
    'maxVisits = " 7 " # quoted',
    "maxVisits = +7",
    "maxVisits = 007",
    "maxVisits = 7\n# caf\u00e9 \u7881",
    "maxVisits = 0",
    "maxVisits = 7.5",
    "maxVisits = 7 8",
    "maxVisits = 1,000",
    "maxVisits = 7;",
    "maxVisits = '7'",
    'maxVisits = "7',
    'maxVisits = "7" 8',
    'maxVisits = ""',
    "maxVisits =",
    "maxVisits = # none",
    "maxVisits == 7",
    "maxVisits: 7",
    "max Visits = 7",
    "= 7",
    "[search]",
    "// maxVisits = 7",
    "maxVisits = 7\nmaxVisits = 7",
    "unknown-key_2 = a=b c",
    "my.key = 1",
    'note = C:\\a b\\"c"',
    'note = "a \\" # b"',
    "@include five.cfg",
    '@include "a b/six.cfg" # nested',
    "@include = 'five.cfg'",
    "@include\ta b/six.cfg",
    "@include five.cfg\nmaxVisits = 7",
    "maxVisits = 7\n@include five.cfg",
    "@include five.cfg\n@include a b/six.cfg",
    "@include main.cfg",
    "@include missing.cfg",
    "@include",
    "@import five.cfg",
]
OVERRIDES = [["maxVisits=7"], [" maxVisits = 7 ,"], ["maxVisits=7", "maxVisits=9"], ["maxVisits=7,maxVisits=9"]]
OVERRIDES += [["maxVisits="], ["maxVisits"], ["maxVisits=7;maxTime=1"], ['maxVisits="7"']]


@pytest.mark.parametrize(
    ("text", "overrides"), [(text, []) for text in TEXTS] + [("", each) for each in OVERRIDES], ids=ascii
)
def test_both_read_the_same_value_or_both_refuse(katago, model, tmp_path, text, overrides):
    (tmp_path / "a b").mkdir()
    for name, content in (INCLUDED | {"main.cfg": text}).items():
        (tmp_path / name).write_bytes(content.encode())
    files = [tmp_path / "base.cfg", tmp_path / "main.cfg"]
    try:
        ours = ["=", str(Config.read(files, overrides).apply(Limits()).max_visits)]
    except ConfigError:
        ours = []
    flags = [("-config", file.name) for file in files] + [("-override-config", each) for each in overrides]
    command = [katago, "gtp", "-model", model, *(word for flag in flags for word in flag)]
    theirs = subprocess.run(command, input=b"kata-get-param maxVisits\n", capture_output=True, cwd=tmp_path)
    assert ours == theirs.stdout.decode().split()


SINGLE_RULES = "koRule=SIMPLE,scoringRule=TERRITORY,multiStoneSuicideLegal=true"


@pytest.mark.parametrize(("in_file", "override"), [("rules=aga", SINGLE_RULES), (SINGLE_RULES, "rules=aga")])
def test_an_override_replaces_rules_that_the_file_gives_in_the_other_way(
    pyengine, katago, model, tmp_path, in_file, override
):
    (tmp_path / "a.cfg").write_text(CONFIG.replace("rules = tromp-taylor", in_file.replace(",", "\n")))
    arguments = ("gtp", "-model", model, "-config", "a.cfg", "-override-config", override)
    with Gtp(pyengine, *arguments, cwd=tmp_path) as ours, Gtp(katago, *arguments, cwd=tmp_path) as theirs:
        assert ours.ask("kata-get-rules") == theirs.ask("kata-get-rules")


@pytest.fixture
def examples(katago):
    folder = Path(katago).resolve().parent.parent / "var/katago/configs"
    if not folder.is_dir():
        pytest.skip(f"This KataGo has no example configs in {folder}")
    return folder


def test_the_gtp_example_starts_unchanged(pyengine, model, examples):
    with Gtp(pyengine, "gtp", "-model", model, "-config", examples / "gtp_example.cfg") as engine:
        assert [engine.ask(f"kata-get-param {key}") for key in ("maxVisits", "numSearchThreads")] == ["500", "6"]
        warned = [line for line in engine.log(until="GTP ready") if line.startswith("Warning")]
    assert [line for line in warned if " log" not in line] == []


def test_the_analysis_example_starts_unchanged(pyengine, model, examples):
    with Analysis(pyengine, "analysis", "-model", model, "-config", examples / "analysis_example.cfg") as engine:
        reply = engine.ask(**USUAL | {"id": "q", "maxVisits": 2, "komi": -20, "analyzeTurns": [1]})
    assert reply["rootInfo"]["winrate"] > 0.9  # Black's, as that file asks, though White is to move
