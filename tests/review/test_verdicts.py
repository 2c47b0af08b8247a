"""The statistics, on searches whose results are given."""

from pyengine.review.allocation import urgencies
from pyengine.review.loss import loss_between
from pyengine.review.main_line import MainLine
from pyengine.review.state import ReviewState
from tests.review.games import final, record_of


def state_of(leads, best=(), visits=16):
    """A game along the rows from the top, in which each search prefers a point in the last row, or one of `best`."""
    points = [f"{'abcdefghijklmnopqrs'[n % 19]}{'acegi'[n // 19]}" for n in range(len(leads) - 1)]
    moves = "".join(f";{'BW'[n % 2]}[{point}]" for n, point in enumerate(points))
    state = ReviewState(MainLine(record_of(f"(;KM[6.5]RU[Japanese]{moves})")), "model", "")
    for turn, lead in enumerate(leads):
        line = dict(best).get(turn, f"{'ABCDEFGHJKLMNOPQRST'[turn % 19]}1")
        values = {
            "lead": lead,
            "bestLead": lead,
            "winrate": 0.5,
            "bestWinrate": 0.5,
            "unrest": 0,
            "ownership": "P" * 361,
        }
        state.enter(state.opinion_of("model"), turn, {"visits": visits, "line": line, "mirrors": "", **values})
    return state


def key_moves(state):
    return {lesson.costliest: lesson.repeats for lesson in state.selection.key}


def points(state):
    return [loss["points"] for loss in state.consensus.losses]


def test_loss_is_from_the_side_of_the_mover():
    assert points(state_of([0, -5, -1, -1])) == [5, 4, 0]


def test_the_best_move_loses_nothing_whatever_the_noise():
    state = state_of([0, -5, -1], best={0: "A19"})
    assert state.opinions[0].verdicts.leads == [-1.5, -3.5, -1]
    assert points(state) == [0, 2.5]


def test_a_seeming_gain_is_mostly_what_the_search_before_it_missed():
    state = state_of([0, 0, -5, -5])
    assert state.opinions[0].verdicts.leads == [0, -3, -5, -5]
    assert points(state) == [3, 0, 0]


def test_a_close_call_is_uncertain_until_the_search_is_long():
    leads = [0, -3.6, *[-3.6] * 10, 8]
    assert [state_of(leads).consensus.losses[move]["uncertain"] for move in (0, 5, 11)] == [True, False, False]
    assert not state_of(leads, visits=10**8).consensus.losses[0]["error"] > 0.6


def test_visits_go_to_close_calls_then_key_mistakes_then_quiet_moves():
    state = state_of([0] + [-2.8] * 20 + [-22.8] * 2)
    worth = urgencies(state, state.opinions[0])
    assert worth[0] > 2 * worth[10]
    assert worth[20] > 2 * worth[10]


def test_points_lost_in_a_decided_game_count_for_less():
    assert list(key_moves(state_of([3, -3, 80, 65, 65]))) == [1, 0, 2]


def test_missing_the_same_move_again_is_one_key_mistake():
    state = state_of([0, -5, -5, -14, -14, -18], best={0: "K10", 2: "K10"})
    assert key_moves(state) == {2: [0], 4: []}


def test_handicap_stones_given_as_moves_are_not_judged(engine):
    findings = final(engine, "(;SZ[9]HA[3];B[aa];B[ai];B[ia];W[ee];B[ii])", visits=4)
    assert [move["loss"] is None for move in findings["moves"]] == [True, True, True, False, False]
    assert (findings["handicap"], findings["komi"], findings["players"]["B"]["total"]["moves"]) == (3, 0.5, 1)


def reply(player, lead, *moves):
    infos = [{"order": order, "scoreLead": lead, "edgeVisits": 50} | each for order, each in enumerate(moves)]
    return {"rootInfo": {"currentPlayer": player, "scoreLead": lead, "visits": 100}, "moveInfos": infos}


def test_a_move_tried_in_the_page_is_judged_like_a_reviewed_one():
    moves = {"move": "C3"}, {"move": "G7", "isSymmetryOf": "C3"}, {"move": "E5"}
    assert loss_between(reply("B", 2, *moves), "E5", reply("W", -3)) == {"points": 5, "visits": 200, "best": "C3"}
    assert loss_between(reply("W", 2, *moves), "E5", reply("B", 6))["points"] == 4
    assert loss_between(reply("W", 2, *moves), "E5", reply("B", -3))["points"] == 0
    assert loss_between(reply("B", 2, *moves), "G7", reply("W", -3)) == {"points": 0, "visits": 200, "best": "G7"}
