"""A review that chooses its networks."""

import asyncio
import json
from dataclasses import replace
from pathlib import Path

import pytest

from pyengine import Engine, read_records
from pyengine.lineup import NetWithheld
from pyengine.model.header import NetHeader
from pyengine.review import annotated_sgf, review_game, review_report
from tests.review.games import BLUNDER, BLUNDER_MOVE, final, record_of
from tests.stand_in import StandIn, stand_in_engine

RELEASED = Path(__file__).parents[1] / "data/reviews-0.1.0"
GAME = (
    "(;SZ[9]KM[7]RU[Chinese]"
    + "".join(f";{'BW'[n % 2]}[{'abcdefghi'[n % 9]}{'cegi'[n // 9]}]" for n in range(29))
    + ")"
)
SECONDS_FOR_A_BATCH = {"b6c96": 0.02, "b10c384": 0.5, "b11c768": 0.01}


def stand_ins(*, arrives_after=0.0, refusal=None, names=("b10c384",), device="CPU", delays=()):
    """A quick stand-in that may open others. Returns it, and the back end of each that is opened."""
    backends = {}

    def engine_of(name):
        backend = backends[name] = StandIn((SECONDS_FOR_A_BATCH | dict(delays))[name])
        backend.header, backend.info = NetHeader(name, 8), replace(backend.info, device=device)
        return stand_in_engine(backend)

    async def open_engine(net):
        await asyncio.sleep(arrives_after)
        if refusal:
            raise refusal
        return engine_of(net.name)

    engine = engine_of("b6c96")
    engine.lineup.offer("b6c96", names, open_engine)
    return engine, backends


def updates(engine, on_update=lambda _: None, **options):
    async def collect():
        found = []
        async for findings in review_game(engine, record_of(GAME), **options):
            found.append(json.loads(json.dumps(findings)))
            if on_update(findings):
                break
        return found

    return asyncio.run(collect())


def models(findings):
    return {turn["model"] for turn in findings["turns"] if turn}


def codes(findings):
    return [warning["code"] for warning in findings["warnings"]]


@pytest.mark.usefixtures("simulated_time")
class TestWithStandIns:
    def test_the_quick_network_shows_the_game_and_the_strong_one_takes_over(self):
        first, *between, last = updates(stand_ins(arrives_after=1)[0])
        assert (first["trust"], all(first["turns"]), models(first)) == ("quick", True, {"b6c96"})
        mixed = [each for each in between if each["trust"] == "partly-checked"]
        assert mixed
        for findings in mixed:
            for move, before, after in zip(findings["moves"], findings["turns"], findings["turns"][1:], strict=False):
                assert move["loss"]["checked"] == (before["model"] == after["model"] == "b10c384")
        assert (last["trust"], last["model"], models(last), codes(last)) == ("checked", "b10c384", {"b10c384"}, [])
        assert last["visitsPerMove"] > 2

    def test_a_budget_in_visits_belongs_to_the_first_network(self):
        engine, backends = stand_ins()
        assert (models(updates(engine, visits=3)[-1]), list(backends)) == ({"b6c96"}, ["b6c96"])

    def test_too_few_seconds_for_the_strong_network_leave_it_alone(self):
        engine, backends = stand_ins()
        assert (updates(engine, seconds=0.5)[-1]["trust"], list(backends)) == ("quick", ["b6c96"])

    def test_the_seconds_hold_while_the_strong_network_is_still_on_its_way(self):
        last = updates(stand_ins(arrives_after=100)[0], seconds=10)[-1]
        assert (last["trust"], round(last["seconds"])) == ("quick", 10)
        assert last["visitsPerMove"] > 20

    def test_with_no_budget_a_slow_download_takes_nothing_from_the_strong_network(self):
        prompt, late = (updates(stand_ins(arrives_after=wait)[0])[-1] for wait in (0, 100))
        assert (late["trust"], late["visits"]) == ("checked", pytest.approx(prompt["visits"], rel=0.1))

    @pytest.mark.parametrize(
        ("options", "reason"),
        [
            ({"refusal": MemoryError("it does not fit")}, "it does not fit"),
            ({"refusal": NetWithheld("not agreed to")}, "not agreed to"),
            ({"names": ()}, "not among the networks at hand"),
        ],
    )
    def test_without_the_strong_network_the_quick_one_finishes_and_says_why(self, options, reason):
        last = updates(stand_ins(**options)[0])[-1]
        assert (last["done"], last["trust"], last["visitsPerMove"], codes(last)) == (
            True,
            "quick",
            50,
            ["no-strong-network"],
        )
        assert reason in last["warnings"][0]["message"]

    def test_what_a_strong_network_found_before_it_broke_is_kept(self):
        engine, backends = stand_ins()

        def break_it(findings):
            if findings["trust"] == "partly-checked":
                backends["b10c384"].is_broken = True

        last = updates(engine, break_it)[-1]
        assert (last["done"], models(last), codes(last)) == (True, {"b6c96", "b10c384"}, ["no-strong-network"])
        assert "positions" in review_report(record_of(GAME), last)

    def test_it_resumes_between_the_networks(self):
        cut = updates(stand_ins()[0], lambda findings: findings["trust"] == "partly-checked")[-1]
        engine, backends = stand_ins()
        first, *_, last = updates(engine, resume=cut, every=0.01)
        assert first["turns"] == cut["turns"]
        assert (last["trust"], codes(last), backends["b6c96"].batch_sizes) == ("checked", [], [])
        engine, backends = stand_ins()
        again = updates(engine, resume=last)[-1]
        assert again | {"seconds": 0} == last | {"seconds": 0}
        assert not any(backend.batch_sizes for backend in backends.values())

    def test_a_checked_review_is_not_lost_where_the_strong_network_is_missing(self):
        checked = updates(stand_ins()[0])[-1]
        again = updates(stand_ins(names=())[0], resume=checked)[-1]
        assert (again["turns"], codes(again)) == (checked["turns"], [])

    def test_a_fast_device_skips_the_quick_network_once_it_knows_its_speed(self):
        engine, backends = stand_ins(delays={"b10c384": 0.02})
        updates(engine)
        backends["b6c96"].batch_sizes.clear()
        engine.forget()
        assert (updates(engine)[-1]["trust"], backends["b6c96"].batch_sizes) == ("checked", [])

    @pytest.mark.parametrize(("device", "model"), [("CPU", "b10c384"), ("GPU", "b11c768")])
    def test_a_gpu_goes_on_to_a_larger_network(self, device, model):
        engine, _ = stand_ins(names=["b10c384", "b11c768"], device=device, delays={"b10c384": 0.01})
        assert models(updates(engine)[-1]) == {model}


@pytest.fixture(scope="module")
def choosing(net_path):
    net_path("b10c128"), net_path("b10c384")
    with Engine(config={"onnxNumThreads": 1}) as engine:
        yield engine


def until_checked(engine, record, **options):
    return next(each for each in engine.review(record, **options) if each["trust"] == "checked")


def test_an_engine_with_no_network_named_reviews_with_the_strong_one(choosing):
    findings = until_checked(choosing, record_of(BLUNDER))
    assert findings["model"].startswith("b10c384")
    mistake = next(each for each in findings["keyMistakes"] if each["number"] == BLUNDER_MOVE)
    assert (mistake["loss"]["checked"], mistake["loss"]["uncertain"]) == (True, False)
    assert "has checked every position" in annotated_sgf(record_of(BLUNDER), findings)
    assert "b10c128" in final(choosing, BLUNDER, visits=1)["model"]


def test_findings_of_the_first_release_are_improved_and_not_thrown_away(choosing):
    record = read_records((RELEASED / "games/stated.sgf").read_bytes())[0]
    stored = json.loads((RELEASED / "reviews/stated-998f5194.json").read_bytes())
    kept = final(choosing, record.to_sgf(), seconds=1e-6, resume=stored)
    assert ([turn["visits"] for turn in kept["turns"]], codes(kept)) == (
        [turn["visits"] for turn in stored["turns"]],
        [],
    )
    assert codes(until_checked(choosing, record, resume=stored)) == []
