"""The same GTP commands to KataGo and to us: replies of the same shape, and equal wherever no search decides them."""

import json
import re
from itertools import groupby
from math import isclose

import pytest
from sgfmill import sgf_grammar

from tests.clients.commands import RECORDS, SCRIPTS
from tests.clients.processes import Gtp

CONFIG = """
rules = tromp-taylor
maxVisits = 8
numSearchThreads = 1
nnCacheSizePowerOfTwo = 14
ponderingEnabled = false
allowResignation = false
logAllGTPCommunication = false
logSearchInfo = false
resignThreshold = -0.9
logToStderr = false
"""
RESET = ("boardsize 9", "clear_board", "kata-set-rules tromp-taylor", "komi 7.5", "kata-time_settings none")
STANDARD_ERRORS = {"unknown command", "illegal move", "cannot undo", "unacceptable size", "unacceptable komi"}
VERTEX = re.compile(r"[A-Z][0-9]+|pass")
NUMBER = re.compile(r"-?[0-9.]+(e[-+]?[0-9]+)?")


@pytest.fixture(scope="module")
def engines(pyengine, katago, model, tmp_path_factory):
    def start(program):
        folder = tmp_path_factory.mktemp("gtp")
        for name, text in (RECORDS | {"gtp.cfg": CONFIG}).items():
            (folder / name).write_text(text)
        return Gtp(program, "gtp", "-model", model, "-config", "gtp.cfg", cwd=folder)

    with start(pyengine) as ours, start(katago) as theirs:
        yield ours, theirs


def run(engine, script):
    for command in RESET:
        engine.ask(command)
    commands = [command.strip(" ") for command in re.split(r"[;\n]", script) if command.strip()]
    return [(command, comparable(command, exchange(engine, command))) for command in commands]


def exchange(engine, command):
    if not re.match(r"(lz|kata)-analyze", command):
        return engine.exchange(command)
    engine.send(command)
    head = engine.line()
    report = engine.line() if head == "=" else ""
    engine.send("")
    engine.reply()
    return f"{head}\n{report}".strip()


def comparable(command, reply):
    """What must be equal: a reply with all that is exempt, or depends on the search, reduced to its shape."""
    head, text = re.fullmatch(r"([=?][0-9]*[ \n]?)(.*)", reply, re.DOTALL).groups()
    name = command.split()[0]
    if head.startswith("?"):
        return head, text if text in STANDARD_ERRORS else "a message"
    if name in ("version", "list_commands"):
        return head, bool(text)
    if name == "showboard":
        return head, [line.rstrip() for line in re.sub(r"HASH: [0-9A-F]{32}", "HASH", text).splitlines()]
    if name == "kata-get-models":
        return head, [(sorted(model), model["internalName"]) for model in json.loads(text)]
    if name == "printsgf" and text:
        return head, essence_of_record(text)
    if name in ("kata-raw-nn", "kata-get-param", "get_komi"):
        return head, [
            [Near(word) if NUMBER.fullmatch(word) else word for word in row.split()] for row in text.split("\n")
        ]
    if re.search("analyze|genmove|search|cpu|place_free", name):
        return head, sorted({shape(part) for part in re.split(r"\n| (?=info |rootInfo )", text)})
    return head, text


class Near(float):
    def __eq__(self, other):
        return isinstance(other, Near) and isclose(self, other, rel_tol=2e-3, abs_tol=2e-3)


def shape(text):
    """Its keywords in order, with what follows each. The lists that go with a variation may have any length."""
    words = re.sub(r" isSymmetryOf \S+", "", text).split()
    kinds = ("vertex" if VERTEX.fullmatch(word) else "number" if NUMBER.fullmatch(word) else word for word in words)
    runs = " ".join(f"{kind}*{len(list(run))}" for kind, run in groupby(kinds))
    return re.sub(r"(pv\w*\*1 \w+)\*[0-9]+", r"\1", runs).replace("*1 ", " ")


def essence_of_record(text):
    root, *nodes = sgf_grammar.parse_sgf_game(text.encode()).sequence
    header = {name: sorted(root[name]) for name in root.keys() & {"FF", "GM", "SZ", "KM", "RU", "HA", "AB", "AW", "RE"}}
    return header, [(name, node[name]) for node in nodes for name in node.keys() & {"B", "W"}]


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_gets_katagos_replies(engines, name):
    ours, theirs = (run(engine, SCRIPTS[name]) for engine in engines)
    assert [(our, their) for our, their in zip(ours, theirs, strict=True) if our != their] == []
