"""How far one way of running a network is from another, on positions from play."""

import asyncio
import random
from collections.abc import Mapping, Sequence

import numpy as np

from pyengine.engine import AsyncEngine
from pyengine.go import PASS, Game, Position
from pyengine.inference.evaluator import Evaluator, Question
from pyengine.model.decoding import Evaluation
from pyengine.model.profiles import Profile
from pyengine.model.symmetry import SYMMETRIES
from pyengine.search.params import SearchParams

_RULES = (("chinese", 7.5), ("japanese", 6.5), ("new-zealand", 7))
_GAME_LENGTH_PER_POINT = 0.7
_MOVES_PER_POSITION = 2
_AT_ONCE = 64  # positions: enough to fill batches, as in a search
_PERCENTILES = {"50%": 50, "90%": 90, "99%": 99, "max": 100}


async def play_positions(engine: AsyncEngine, size: int, count: int, params: SearchParams) -> list[Position]:
    """Positions from at least one whole game, whose moves are drawn from the policy. They are the same each time."""
    chance, question = random.Random(0), Question(symmetry=0, ownership=False, profile=params.profile)
    positions: list[Position] = []
    while len(positions) < _MOVES_PER_POSITION * count:
        game = engine.as_network_sees(Game(size, *chance.choice(_RULES)), params)
        while len(game.moves) < _GAME_LENGTH_PER_POINT * size * size and not game.is_over:
            positions.append(game.position)
            policy = (await engine.evaluator.evaluate(game.position, question)).policy
            moves = [*range(game.grid.area), PASS]
            game.play(game.to_play, game.grid.vertices[chance.choices(moves, (policy.clip(0) ** 2).tolist())[0]])
    return spread(positions, count)


def spread(positions: Sequence[Position], count: int) -> list[Position]:
    """At most so many of the positions, evenly spaced."""
    count = min(count, len(positions))
    return [positions[len(positions) * (2 * part + 1) // (2 * count)] for part in range(count)]


async def compare(
    tested: Evaluator, reference: Evaluator, positions: Sequence[Position], profile: Profile | None
) -> list[dict[str, float]]:
    """The tested engine's errors against the reference, at each position."""

    async def errors_at(index: int) -> dict[str, float]:
        question = Question(symmetry=index % SYMMETRIES, profile=profile)
        return errors(
            *await asyncio.gather(*(each.evaluate(positions[index], question) for each in (tested, reference)))
        )

    found = []
    for start in range(0, len(positions), _AT_ONCE):
        found += await asyncio.gather(*map(errors_at, range(len(positions))[start : start + _AT_ONCE]))
    return found


def errors(answer: Evaluation, known: Evaluation) -> dict[str, float]:
    """How far one evaluation is from another, by each measure."""
    assert answer.white_ownership is not None
    assert known.white_ownership is not None
    likely = known.policy > 0  # an illegal move has -1
    ours, theirs = (np.maximum(each.policy[likely].astype(np.float64), 1e-30) for each in (answer, known))
    ours, theirs = ours / ours.sum(), theirs / theirs.sum()
    return {
        "win rate (%)": 100 * abs(answer.white_winrate - known.white_winrate),
        "lead (points)": abs(answer.white_lead - known.white_lead),
        "score mean (points)": abs(answer.white_score - known.white_score),
        "top policy (%)": 100 * float(abs(ours - theirs)[theirs.argmax()]),
        "policy KL divergence": max(0.0, float(theirs @ np.log(theirs / ours))),
        "ownership, worst point": float(abs(answer.white_ownership - known.white_ownership).max()),
    }


def table(found: Sequence[Mapping[str, float]]) -> list[str]:
    """A line for each kind of error, with its mean and percentiles."""
    lines = [" " * 24 + "".join(f"{title:>11}" for title in ("mean", *_PERCENTILES))]
    for kind in found[0]:
        values = np.array([each[kind] for each in found])
        figures = values.mean(), *np.percentile(values, list(_PERCENTILES.values()))
        lines.append(f"{kind:24}" + "".join(f"{figure:11.6f}" for figure in figures))
    return lines
