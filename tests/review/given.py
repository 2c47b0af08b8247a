"""Reviews of 19x19 games whose searches' results are given."""

from pyengine.review.main_line import MainLine
from pyengine.review.state import ReviewState
from tests.review.games import record_of


def state_of(leads, *, model="b6c96", result="", **given):
    """A game along the rows from the top, with these leads."""
    points = [f"{'abcdefghijklmnopqrs'[n % 19]}{'acegikmoq'[n // 19]}" for n in range(len(leads) - 1)]
    moves = "".join(f";{'BW'[n % 2]}[{point}]" for n, point in enumerate(points))
    state = ReviewState(MainLine(record_of(f"(;KM[6.5]RU[Japanese]RE[{result}]{moves})")), model, "")
    enter(state, model, dict(enumerate(leads)), **given)
    return state


def enter(state, model, leads, best=(), winrates=(), white_owns=(), priors=(), visits=16, **fields):
    """Each search prefers a point of its own in the even rows, or one of `best`. `white_owns` has vertices by turn."""
    grid = state.main_line.grid
    for turn, lead in leads.items():
        winrate, owned = dict(winrates).get(turn, 0.5), dict(white_owns).get(turn, "").split()
        estimate = {
            "visits": visits,
            "lead": lead,
            "bestLead": lead,
            "winrate": winrate,
            "bestWinrate": winrate,
            "line": dict(best).get(turn, f"{'ABCDEFGHJKLMNOPQRST'[turn % 19]}{2 + 2 * (turn // 19)}"),
            "mirrors": "",
            "unrest": 0,
            "prior": dict(priors).get(turn, 1),
            "ownership": "".join("<" if vertex in owned else "P" for vertex in grid.vertices[:-1]),
        }
        state.opinion_of(model).spent[turn] = visits
        state.enter(state.opinion_of(model), turn, estimate | fields)
