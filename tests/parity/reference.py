"""Comparisons with KataGo's recorded answers. Nothing here needs pytest or a file system, so Pyodide runs it too.

Each returns the differences as sentences: none means that the case agrees.
"""

import gzip
import json
from pathlib import Path

import numpy as np

from pyengine.go import PASS, Game, Status
from pyengine.go.ladders import LadderReader
from pyengine.inference.evaluator import Question
from pyengine.model.batching import pack_batch, unpack
from pyengine.model.decoding import OutputOptions
from pyengine.model.features import InputOptions, encode
from pyengine.model.profiles import Profile
from pyengine.search.params import SearchParams

PROBABILITY, OWNERSHIP, POINTS = 1e-3, 2e-3, 0.02
SEARCHED_WITH = {
    "numSearchThreadsPerAnalysisThread": 1,
    "nnRandomize": False,
    "wideRootNoise": 0,
    "reportAnalysisWinratesAs": "BLACK",
}


def load(name):
    with gzip.open(Path(__file__).parents[1] / "data" / "reference" / f"{name}.jsonl.gz") as lines:
        return [json.loads(line) for line in lines]


def game_of(case, **options):
    game = Game(
        (case["boardXSize"], case["boardYSize"]),
        case["rules"],
        case["komi"],
        setup=case["initialStones"],
        first=case.get("initialPlayer"),
        **options,
    )
    for color, vertex in case["moves"]:
        game.play(color, vertex)
    return game


def feature_differences(case):
    """For one game of features.jsonl.gz, through to the tensors that a network would get."""
    game = game_of(case, black_run_is_handicap=False)
    grid, reader = game.grid, LadderReader(game.grid)
    options = InputOptions(white_playout_doubling=case["whitePlayoutDoublingAdvantage"])
    differences = []
    for expected in case["turns"]:
        position = game.positions[expected["turn"]]
        batch = pack_batch(grid, [encode(position, options, reader)], [0])
        actual = {
            "toPlay": position.to_play,
            "encorePhase": position.rules_state.phase,
            "legal": _as_number(unpack(grid, [position.legal_points()])),
            **{f"plane {index}": _as_number(plane) for index, plane in enumerate(batch.spatial[0])},
        }
        wanted = expected | {"legal": int(expected["legal"], 16)}
        wanted |= {f"plane {index}": int(plane, 16) for index, plane in enumerate(expected["planes"])}
        differences += [f"turn {expected['turn']}: {name}" for name in actual if actual[name] != wanted[name]]
        if not np.allclose(batch.globals[0], expected["globals"], rtol=0, atol=1e-5):
            differences.append(f"turn {expected['turn']}: globals {batch.globals[0]}, not {expected['globals']}")

    is_void = game.position.status is Status.NO_RESULT
    if (game.is_over, is_void) != (case["finished"], case["noResult"]):
        differences.append(f"the game ends as {game.position.status}")
    elif game.is_over and not is_void and game.position.white_score() != case["whiteScore"]:
        differences.append(f"White scores {game.position.white_score()}, not {case['whiteScore']}")
    return differences


async def evaluation_differences(case, engine):
    """For one case of evaluations.jsonl.gz, with an `AsyncEngine` that has its network."""
    position = engine.as_network_sees(game_of(case, cleanup=False), SearchParams()).position
    profile = Profile.parse(case["humanSLProfile"]) if "humanSLProfile" in case else None
    question = Question(outputs=OutputOptions(case["policyOptimism"]), symmetry=case["symmetry"], profile=profile)
    actual, expected = await engine.evaluator.evaluate(position, question), case["expected"]
    policy = [-1 if prior is None else prior for prior in expected["policy"]]
    if profile:  # kata-raw-human-nn names the score differently, and gives neither lead nor variance time
        expected = {
            "whiteScoreSelfplay": expected["whiteScore"],
            "whiteScoreSelfplaySq": expected["whiteScoreSq"],
        } | expected
    expected_spread = expected["whiteScoreSelfplaySq"] ** 0.5
    comparisons = {
        "win": (actual.white_win, expected["whiteWin"], PROBABILITY),
        "loss": (actual.white_loss, expected["whiteLoss"], PROBABILITY),
        "no result": (actual.no_result, expected["noResult"], PROBABILITY),
        "score": (actual.white_score, expected["whiteScoreSelfplay"], POINTS),
        "root mean square score": (actual.white_score_sq**0.5, expected_spread, POINTS),
        "value error": (actual.win_loss_error, expected["shorttermWinlossError"], PROBABILITY),
        "score error": (actual.score_error, expected["shorttermScoreError"], POINTS),
        "policy": (actual.policy[:PASS], policy, PROBABILITY),
        "pass": (actual.policy[PASS], expected["policyPass"], PROBABILITY),
        "ownership": (actual.white_ownership, expected["whiteOwnership"], OWNERSHIP),
    }
    if not profile:
        comparisons["lead"] = (actual.white_lead, expected["whiteLead"], POINTS)
        comparisons["variance time"] = (actual.variance_time, expected["varTimeLeft"], POINTS)
    errors = {name: np.abs(np.subtract(ours, theirs)).max() for name, (ours, theirs, _) in comparisons.items()}
    return [f"{name} is off by {error:.5f}" for name, error in errors.items() if not error <= comparisons[name][2]]


def _as_number(plane):
    return int.from_bytes(np.packbits(plane.ravel() == 1, bitorder="little").tobytes(), "little")
