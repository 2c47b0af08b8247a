"""The same queries to KataGo and to us: replies of the same shape, and equal wherever no search decides them."""

import json

import pytest

from tests.clients.processes import Analysis
from tests.clients.queries import ABSENT, LINES, OPTIONS, POSITIONS, RULES, USUAL

CONFIG = """
maxVisits = 6
numAnalysisThreads = 1
numSearchThreads = 1
nnMaxBatchSize = 2
nnCacheSizePowerOfTwo = 14
nnRandomize = false
"""


def as_line(case):
    if isinstance(case, str):
        return case
    query = {"id": "ID", "includePolicy": True} | USUAL | case
    return json.dumps({field: value for field, value in query.items() if value is not ABSENT})


CASES = [*POSITIONS, *RULES, *OPTIONS, *LINES]


@pytest.fixture(scope="module")
def start(model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("analysis")
    (folder / "analysis.cfg").write_text(CONFIG)
    return lambda program: Analysis(program, "analysis", "-model", model, "-config", "analysis.cfg", cwd=folder)


@pytest.fixture(scope="module")
def answers(start, pyengine, katago):
    """Ours, then KataGo's: the replies to each case."""
    with start(pyengine) as ours, start(katago) as theirs:
        for engine in (ours, theirs):
            for number, case in enumerate(CASES):
                engine.send(as_line(case).replace('"ID"', f'"{number}"'))
                engine.query(id="next", action="query_version")  # shows which line an error without an id is about
        return by_case(ours.finish()), by_case(theirs.finish())


def by_case(lines):
    replies = [[] for _ in CASES]
    current = 0
    for reply in map(json.loads, lines):
        if reply.get("id") == "next":
            current += 1
        else:
            replies[int(reply.get("id", current))].append(reply)
    return [sorted(each, key=lambda reply: (reply.get("turnNumber", -1), reply.get("field", ""))) for each in replies]


def shape(value):
    if isinstance(value, dict):
        return {key: shape(item) for key, item in value.items()}
    if isinstance(value, list):
        return sorted({str(shape(item)) for item in value})
    return type(value).__name__


def comparable(reply):
    """What must be equal: a reply with all that is exempt, or depends on the search, reduced to its shape."""
    reply = dict(reply)
    for exempt in ("version", "git_hash", "warning", "error"):
        if exempt in reply and not str(reply[exempt]).startswith("Illegal move"):
            reply[exempt] = shape(reply[exempt])
    if "models" in reply:
        reply["models"] = [(shape(each), each["internalName"], each["version"]) for each in reply["models"]]
    if root := reply.get("rootInfo"):
        reply["rootInfo"] = dict(sorted(shape(root).items())), root["currentPlayer"]
        reply["raw"] = {key: value for key, value in root.items() if key.startswith("raw")}
        reply["moveInfos"] = [move_shape(info) for info in reply["moveInfos"][:1]]
    for key in reply.keys() & {"ownership", "ownershipStdev"}:
        reply[key] = len(reply[key])
    return reply


def move_shape(info):
    lengths = {key: len(info[key]) for key in info.keys() & {"ownership", "ownershipStdev"}}
    return {key: shape(value) for key, value in info.items() if key != "isSymmetryOf"} | lengths


@pytest.mark.parametrize("number", range(len(CASES)), ids=lambda number: ascii(CASES[number])[:120])
def test_a_line_gets_katagos_replies(answers, number):
    ours, theirs = ([comparable(reply) for reply in replies[number]] for replies in answers)
    for their_reply in theirs:
        for key in their_reply.keys() & {"raw", "policy"}:
            their_reply[key] = pytest.approx(their_reply[key], rel=2e-3, abs=2e-3)
    assert ours == theirs
