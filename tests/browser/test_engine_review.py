import json

import pytest

from pyengine.review import annotated_sgf, review_report
from tests.browser.engines import open_api, start_engine
from tests.review.games import BLUNDER, BLUNDER_MOVE, record_of


@pytest.mark.slow
def test_a_review_is_stopped_resumed_and_written_as_on_cpython(page, site_url):
    start_engine(open_api(page, site_url))
    stopped, beside = page.evaluate(
        """async (sgf) => {
          for await (const findings of engine.review(sgf, { visits: 1e6 })) {
            if (findings.turns.every(Boolean)) return [findings, await all(engine.analyze(query))];
          }
        }""",
        BLUNDER,
    )
    assert not stopped["done"]
    assert beside[0]["moveInfos"]

    visits = int(stopped["visitsPerMove"]) + 8
    script = "async ([sgf, options]) => (await all(engine.review(sgf, options))).at(-1)"
    final = page.evaluate(script, [BLUNDER, {"visits": visits, "resume": stopped}])
    assert (final["done"], final["progress"], final["warnings"]) == (True, 1, [])
    assert stopped["visits"] < final["visits"] <= visits * 13
    assert BLUNDER_MOVE in [mistake["number"] for mistake in final["keyMistakes"]]

    refuse = "([sgf, options]) => failure(() => all(engine.review(sgf, options)))"
    assert "format version 2" in page.evaluate(refuse, [BLUNDER, {"resume": final | {"version": 2}}])
    assert 'no option "maxVisits"' in page.evaluate(refuse, [BLUNDER, {"maxVisits": 5}])
    assert "2 games" in page.evaluate(refuse, [BLUNDER * 2, {}])

    script = "([sgf, findings]) => Promise.all([annotatedSgf(sgf, findings), reviewReport(sgf, findings)])"
    written = page.evaluate(script, [BLUNDER, final])
    record, findings = record_of(BLUNDER), json.loads(json.dumps(final))
    assert written == [annotated_sgf(record, findings), review_report(record, findings)]
