"""The statistics, on searches whose results are given."""

from pyengine.review.allocation import first_look_order, urgencies
from pyengine.review.loss import loss_between
from tests.review.games import final
from tests.review.given import enter, state_of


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
    assert state.opinions[0].verdicts.leads == [0, -3.5, -5, -5]
    assert points(state) == [3.5, 0, 0]


def test_a_close_call_is_uncertain_until_the_search_is_long():
    leads = [0, -3.6, *[-3.6] * 10, 8]
    assert [state_of(leads).consensus.losses[move]["uncertain"] for move in (0, 5, 11)] == [True, False, False]
    assert not state_of(leads, visits=10**8).consensus.losses[0]["error"] > 0.6


def test_visits_go_to_close_calls_and_key_mistakes_before_quiet_moves():
    state = state_of([0] + [-2.8] * 20 + [-22.8] * 2)
    worth = urgencies(state, state.opinions[0])
    assert worth[0] > 2 * worth[10]
    assert worth[20] > 2 * worth[10]


def test_a_strong_network_is_as_sure_as_it_says_it_is():
    def loss(own_error):
        return state_of([0, -4.5, -4.5], visits=1, model="b10c384", ownError=own_error).consensus.losses[0]

    assert (loss(0.5)["uncertain"], loss(5)["uncertain"], loss(5)["checked"]) == (False, True, True)


def test_a_loss_never_spans_two_networks_and_the_graph_has_no_step_where_they_meet():
    state = state_of([0, 0, 0, -6, -6, -6, -6])
    enter(state, "b10c384", {2: 10, 3: 2})
    assert points(state) == [0, 0, 8, 0, 0, 0]
    assert [turn["blackLead"] for turn in state.consensus.turns] == [10, 10, 10, 2, 2, 2, 2]
    assert [turn["model"] for turn in state.consensus.turns].count("b10c384") == 2


def test_the_strong_network_starts_with_the_likeliest_mistakes():
    assert first_look_order(state_of([0, 0, 0, -4, -4, -4, 5, 5])) == [5, 6, 2, 3, 0, 1, 4, 7]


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
