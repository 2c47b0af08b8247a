from tests.protocols.analysis.client import ENDLESS
from tests.waiting import wait_until


def test_reports_come_during_the_search_and_terminate_gives_the_last(analysis):
    running = analysis.start()
    wait_until(lambda: running.replies()[-1]["rootInfo"]["visits"] > 20)
    assert analysis.ask(action="terminate", terminateId="q") == {"id": "a", "action": "terminate", "terminateId": "q"}
    *during, last = analysis.finish(running)
    assert all(reply["isDuringSearch"] for reply in during)
    assert not last["isDuringSearch"]
    assert last["rootInfo"]["visits"] >= during[-1]["rootInfo"]["visits"]


def test_set_focus_redirects_a_running_search_and_a_bad_one_is_refused(analysis):
    def visits_of(move):
        return sum(info["visits"] for info in running.replies()[-1]["moveInfos"] if info["move"] == move)

    running = analysis.start()
    for field, fault in {"focusMoves": ["Z9"], "focusWeights": [1], "focusProb": 2}.items():
        assert analysis.ask(action="set_focus", targetId="q", **{field: fault})["field"] == field
    assert visits_of("A7") < 5
    analysis.ask(action="set_focus", targetId="q", focusMoves=["A7"], focusProb=0.9)
    wait_until(lambda: visits_of("A7") > 50)
    analysis.ask(action="terminate_all")
    assert analysis.finish(running)[-1]["moveInfos"][0]["move"] != "A7"


def test_queries_run_side_by_side(analysis):
    endless = analysis.start(id="endless")
    assert analysis.ask(boardXSize=5, boardYSize=5)["rootInfo"]["visits"] == 16
    assert not endless.is_done()
    analysis.ask(action="terminate_all")
    analysis.finish(endless)


def test_waiting_turns_go_by_priority_and_can_be_terminated_one_by_one(analysis):
    first, second = analysis.start(id="1"), analysis.start(id="2")
    waiting = analysis.post(analyzeTurns=[0, 1, 2], priorities=[-1, 9, 5], maxVisits=2)
    analysis.ask(action="terminate", terminateId="q", turnNumbers=[1])
    analysis.ask(action="terminate", terminateId="1")
    dropped, *answered = analysis.finish(waiting)
    assert dropped == {"id": "q", "turnNumber": 1, "isDuringSearch": False, "noResults": True}
    assert [reply["turnNumber"] for reply in answered] == [2, 0]
    assert not second.is_done()
    analysis.ask(action="terminate_all")
    assert not any(analysis.finish(each)[-1]["isDuringSearch"] for each in (first, second))


def test_a_cancelled_query_frees_its_places(analysis):
    analysis.start(analyzeTurns=[0, 1, 2], **ENDLESS).cancel()
    assert analysis.ask(id="next")["rootInfo"]["visits"] == 16
