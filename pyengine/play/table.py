"""What the page asks while somebody plays against the engine.

web/src/engine/requests/play.ts has the same shapes. Every request carries the whole game, so the page may be reloaded,
or the engine changed, between any two. Points are numbers, counted from the top left.
"""

import random
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from pyengine.engine import AsyncEngine
from pyengine.go import Color, Game, Status, fixed_handicap
from pyengine.go.counting import Share, count_game
from pyengine.lineup import Need
from pyengine.play.problem import requests
from pyengine.play.referee import Referee
from pyengine.play.strength import LEVELS, Strength, decide
from pyengine.search.params import SearchParams

Json = Mapping[str, Any]

_COUNTING = Need(visits=3, seconds=5)  # the position, and each player to move in it


async def answer(engine: AsyncEngine, request: Json) -> object:
    """Answer one of the page's questions, which `ask` names."""
    game = game_of(request["game"])
    match request["ask"]:
        case "handicap":
            return fixed_handicap(game.grid, request["stones"])
        case "ruling":
            legal = game.grid.points_in(game.position.legal_points())
            return {"legal": legal, "isVoid": game.position.status is Status.NO_RESULT}
        case "move":
            return await _move(engine, game, request)
        case "count":
            return await _count(engine, game, request)
        case "verdict":
            return await requests.verdict(engine, game, request["region"], request["solution"])
        case "hint":
            return await requests.hint(engine, game, request["region"], request["solution"])
    raise ValueError(f"Unknown request {request['ask']!r}")


def game_of(query: Json) -> Game:
    """The game in an analysis query's fields. People count after two passes, so there are no cleanup phases."""
    game = Game(
        (query["boardXSize"], query["boardYSize"]),
        query["rules"],
        query["komi"],
        setup=query.get("initialStones", ()),
        first=query.get("initialPlayer"),
        handicap=query.get("handicap"),
        captures={Color(color): stones for color, stones in query.get("initialCaptures", {}).items()},
        cleanup=False,
    )
    for color, vertex in query["moves"]:
        game.play(color, vertex, tolerant=True)
    return game


async def _move(engine: AsyncEngine, game: Game, request: Json) -> str:
    wanted = request["strength"]
    if isinstance(wanted, int) and not 1 <= wanted <= len(LEVELS):
        raise ValueError(f"The levels are 1 to {len(LEVELS)}, not {wanted}")
    strength = LEVELS[wanted - 1] if isinstance(wanted, int) else Strength.of_rank(wanted)
    decision = await decide(engine, game, strength, random.Random(), request.get("seconds"))
    return "resign" if decision.resigns else game.grid.vertices[decision.move]


async def _count(engine: AsyncEngine, game: Game, request: Json) -> Json:
    """Without `dead`, the network says which stones are. `toggle` changes the status of the chain on that point."""
    grid, position = game.grid, game.position
    sides = (position.board.black, position.board.white)
    if "dead" in request:
        dead = grid.set_of(request["dead"]) & sum(sides)
    else:
        chosen = await engine.lineup.choose(_COUNTING, grid.area, patience=_COUNTING.seconds)
        visits = None if chosen.engine is engine else chosen.visits
        dead = await Referee(chosen.engine, SearchParams(), visits).dead_stones(position)
    if "toggle" in request:
        dead ^= sum(grid.flood(grid.bit[request["toggle"]] & stones, stones) for stones in sides)
    counted = count_game(position, dead)

    def described(share: Share) -> Json:
        return asdict(share) | {"territory": grid.points_in(share.territory), "total": share.total}

    shares = {"B": described(counted.black), "W": described(counted.white)}
    return {"dead": grid.points_in(dead), "shares": shares, "result": counted.result}
