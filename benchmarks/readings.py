"""A large network's reading of a game, which a review is measured against.

A reading is JSON: `moves` has [colour, vertex] for each move, and `turns[n]` has `blackLead`, `blackWinrate`, the
`best` move and the `visits` of the position after n moves.
"""

import asyncio
from collections.abc import Iterable
from dataclasses import replace
from typing import TypedDict

from pyengine import BLACK, AsyncEngine, Game, Record
from pyengine.review.main_line import MainLine
from pyengine.search.driver import Plan
from pyengine.search.params import ANALYSIS_PARAMS, Limits
from pyengine.search.report import Detail

_SUSPECT_LOSS = 2.0  # points
_SUSPECT_VISITS = 16
_PARAMS = replace(ANALYSIS_PARAMS, wide_root_noise=0.0, num_search_threads=2)


class Turn(TypedDict):
    """The reading of one position."""

    blackLead: float
    blackWinrate: float
    best: str
    visits: int


class Reading(TypedDict):
    """The reading of a game's main line."""

    moves: list[list[str]]
    turns: list[Turn]


async def read_game(engine: AsyncEngine, record: Record) -> Reading:
    """Give every position one visit, and then search both sides of each move that seems to lose points."""
    main_line = MainLine(record, engine.as_network_sees(Game(record.size, record.terms.rules), _PARAMS).rules)
    moves = [[ply.color.value, ply.move] for ply in main_line.plies]
    turns: dict[int, Turn] = {}

    async def search(numbers: Iterable[int], visits: int) -> None:
        for number in numbers:
            position = main_line.positions[number].position
            searched = engine.new_search(position, Plan(_PARAMS, position.to_play), reuse_tree=False)
            await engine.run(searched, Limits(max_visits=visits))
            found = searched.report(Detail(variation_length=0))
            lead, winrate = round(found.outlook.lead_for(BLACK), 2), round(found.outlook.winrate_for(BLACK), 3)
            turns[number] = Turn(blackLead=lead, blackWinrate=winrate, best=found.best_move, visits=found.visits)

    async def search_all(numbers: Iterable[int], visits: int) -> Reading:
        shared = iter(numbers)
        await asyncio.gather(*(search(shared, visits) for _ in range(engine.evaluator.capacity)))
        return Reading(moves=moves, turns=[turns[number] for number in sorted(turns)])

    first = await search_all(range(len(moves) + 1), 1)
    suspects = [index for index, loss in enumerate(true_losses(first)) if loss >= _SUSPECT_LOSS]
    return await search_all(sorted({index + side for index in suspects for side in (0, 1)}), _SUSPECT_VISITS)


def true_losses(reading: Reading) -> list[float]:
    """What each move lost: the fall in its player's lead, or nothing if it is the reading's best move."""
    turns = reading["turns"]
    return [
        0.0 if move == before["best"] else (before["blackLead"] - after["blackLead"]) * (1 if color == "B" else -1)
        for (color, move), before, after in zip(reading["moves"], turns, turns[1:], strict=False)
    ]
