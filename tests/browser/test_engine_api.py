"""createEngine, analyze, listNets and readRecord, on one shared engine."""

import os
import time
from pathlib import Path

import pytest

from tests.browser.engines import analyze, open_api, python, start_failure, with_pyodide_exposed

QUIRKS = Path(__file__).parents[1] / "data/quirks"


@pytest.fixture(scope="module")
def shared(browser, serve_site, built_site, net_path):
    page = open_api(browser.new_page(), serve_site(files=with_pyodide_exposed(built_site, [net_path("b6c96")])))
    page.evaluate("""async () => {
      window.progress = [];
      const config = { reportAnalysisWinratesAs: "BLACK", maxVisits: 5, maxVistis: 7 };
      window.engine = await createEngine({ config, onProgress: (step) => progress.push(step) });
    }""")
    yield page
    page.close()


def wait_until_idle(page):
    deadline = time.monotonic() + 30
    while python(page, "searches_running"):
        assert time.monotonic() < deadline, "the search goes on"


def test_info_says_what_is_in_use_and_names_a_misspelt_setting(shared):
    info = shared.evaluate("engine.info")
    assert [warning for warning in info.pop("warnings") if "maxVistis" in warning]
    assert 1 <= info.pop("threads") <= os.cpu_count()
    assert info == {
        "graphCapture": False,
        "net": "b6c96",
        "model": "g170-b6c96-s175395328-d26788732",
        "provider": "wasm",
        "device": "CPU",
        "precision": "fp32",
        "form": "tuned",
        "stronger": {"net": "b10c384", "state": "missing", "bytes": 0, "loaded": 0},
    }


def test_progress_counts_the_bytes_of_the_files_in_use(shared):
    progress, manifest = shared.evaluate("async () => [progress, await (await fetch('manifest.json')).json()]")
    later = ("chardet", "extras")
    used = [file for key, file in manifest["files"].items() if "webgpu" not in key and key not in later]
    used += manifest["nets"]
    assert list(dict.fromkeys(step["stage"] for step in progress)) == [
        "download",
        "python",
        "network",
        "graph",
        "ready",
    ]
    assert {step["total"] for step in progress} == {sum(file["bytes"] for file in used)}
    loaded = [step["loaded"] for step in progress]
    assert loaded == sorted(loaded)
    assert loaded[0] < loaded[-1] == progress[-1]["total"]


def test_a_reply_is_katagos_and_follows_the_config(shared):
    lopsided = {"initialStones": [["B", point] for point in ("C3", "C7", "G3", "G7")], "includeOwnership": True}
    [reply] = shared.evaluate(
        "(fields) => all(engine.analyze({ ...query, ...fields, maxVisits: undefined }))", lopsided
    )
    assert (reply["turnNumber"], reply["isDuringSearch"], len(reply["ownership"])) == (1, False, 81)
    assert reply["rootInfo"]["currentPlayer"] == "W"
    assert reply["rootInfo"]["visits"] == 5
    assert reply["rootInfo"]["scoreLead"] > 15


def test_ids_are_kept_or_made_up_and_each_turn_is_answered(shared):
    replies = analyze(shared, id="mine", analyzeTurns=[0, 1])
    assert sorted((reply["id"], reply["turnNumber"]) for reply in replies) == [("mine", 0), ("mine", 1)]
    assert analyze(shared)[0]["id"] != analyze(shared)[0]["id"]


def test_a_warning_is_yielded_before_the_analysis(shared):
    warning, reply = analyze(shared, includeOwnershop=True)
    assert warning["field"] == "includeOwnershop"
    assert reply["moveInfos"]


def test_an_error_reply_throws_with_its_field_and_the_engine_lives(shared):
    error = shared.evaluate("""() => all(engine.analyze({ ...query, id: "x", moves: [["B", "E5"], ["W", "E5"]] }))
      .catch((error) => [error instanceof QueryError, error.field, error.id, error.message])""")
    assert error[:3] == [True, "moves", "x"]
    assert "E5" in error[3]
    assert analyze(shared)[0]["moveInfos"]


def test_queries_run_side_by_side_and_terminate_ends_one_with_its_last_reply(shared):
    short, rest = shared.evaluate("""async () => {
      const long = engine.analyze({ ...endless, id: "long" });
      await long.next();
      const short = await all(engine.analyze({ ...query, moves: [["B", "C3"]] }));
      await all(engine.analyze({ action: "terminate", terminateId: "long" }));
      return [short, await all(long)];
    }""")
    assert short[0]["rootInfo"]["visits"] >= 8
    assert [reply["isDuringSearch"] for reply in rest] == [True] * (len(rest) - 1) + [False]


def test_leaving_the_loop_stops_the_search(shared):
    shared.evaluate("async () => { window.replies = engine.analyze(endless); await replies.next(); }")
    assert python(shared, "searches_running") == 1
    shared.evaluate("async () => { for await (const _ of replies) break; }")
    wait_until_idle(shared)


def test_abort_stops_a_search_that_reports_nothing(shared):
    shared.evaluate("""() => {
      window.controller = new AbortController();
      const silent = { ...endless, reportDuringSearchEvery: undefined };
      window.outcome = failure(() => all(engine.analyze(silent, { signal: controller.signal })));
    }""")
    assert python(shared, "searches_running") == 1
    assert shared.evaluate("controller.abort(), outcome").startswith("AbortError")
    wait_until_idle(shared)
    assert shared.evaluate("failure(() => all(engine.analyze(query, controller)))").startswith("TypeError")
    late = "failure(() => all(engine.analyze(query, { signal: controller.signal })))"
    assert shared.evaluate(late).startswith("AbortError")


def test_other_board_sizes_are_built_when_asked_for(shared):
    [reply] = analyze(shared, boardXSize=13, boardYSize=7, includePolicy=True, maxVisits=1)
    assert len(reply["policy"]) == 13 * 7 + 1


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"thread": 2}, 'no option "thread"'),
        ({"threads": 0}, '"threads" must be a whole number'),
        ({"threads": 1.5}, '"threads" must be a whole number'),
        ({"provider": "cuda"}, '"provider" must be'),
        ({"net": 6}, '"net" must be'),
        ({"config": "maxVisits=5"}, '"config" must be'),
        ({"config": {"maxVisits": [5]}}, "config.maxVisits must be"),
        ({"net": "b99"}, 'no network named "b99". It carries: b6c96'),
        ({"provider": "webgpu"}, "WebGPU is not available"),
    ],
)
def test_bad_options_are_refused_by_name(shared, options, words):
    assert words in start_failure(shared, **options)


def test_nets_are_listed(shared):
    [net] = shared.evaluate("listNets()")
    assert (net["name"], net["bytes"]) == ("b6c96", 3_827_339)


def test_records_are_read_in_the_running_engines_worker(shared):
    data = list((QUIRKS / "tygem_handicap3_pass_euc_kr.gib").read_bytes())
    [game] = shared.evaluate("(data) => readRecord(new File([new Uint8Array(data)], 'a.gib'))", data)["games"]
    assert "HA[3]" in game["sgf"]
    assert "PB[李昌鎬]" in shared.evaluate("readRecord('(;PB[李昌鎬];B[dd])')")["games"][0]["sgf"]
    assert "a.sgf" in shared.evaluate("failure(() => readRecord(new File(['<html>'], 'a.sgf')))")
    assert "32 MB" in shared.evaluate("failure(() => readRecord(new Uint8Array(2 ** 25 + 1)))")
    assert sum("engine.worker" in worker.url for worker in shared.workers) == 1  # tuning's workers come and go


def test_reading_a_record_needs_no_network_and_outlives_an_engine_that_fails(page, serve_site):
    open_api(page, serve_site(nets=()))
    failed, record = page.evaluate("""async () => {
      const controller = new AbortController();
      let reading;
      const onProgress = () => {
        reading ??= readRecord(new TextEncoder().encode("(;SZ[9];B[ee];W[cc])"));
        setTimeout(() => controller.abort(), 200);
      };
      const net = new Blob(["junk"]);
      return [await failure(() => createEngine({ net, onProgress, signal: controller.signal })), await reading];
    }""")
    assert failed.startswith("AbortError")
    assert "W[cc]" in record["games"][0]["sgf"]
    assert "no default network" in start_failure(page)


def test_a_users_file_is_loaded_and_close_settles_every_call(page, site_url, net_path):
    open_api(page, site_url)
    page.set_content("<input type=file>")
    page.set_input_files("input", net_path("b6c96"))
    info = page.evaluate("""async () => {
      window.engine = await createEngine({ net: document.querySelector("input").files[0], threads: 1 });
      return engine.info;
    }""")
    assert (info["net"], info["threads"]) == (net_path("b6c96").name, 1)
    outcomes = page.evaluate("""async () => {
      const replies = engine.analyze(endless);
      await replies.next();
      const pending = [failure(() => all(replies)), failure(() => all(engine.analyze(endless)))];
      engine.close();
      engine.close();
      return Promise.all([...pending, failure(() => all(engine.analyze(query)))]);
    }""")
    assert outcomes == ["Error: The engine was closed."] * 3
    deadline = time.monotonic() + 30
    while page.workers:
        assert time.monotonic() < deadline, "workers are left"
        page.wait_for_timeout(50)


def test_a_bad_setting_is_refused_with_its_range(page, site_url):
    assert "maxVisits must be a whole number" in start_failure(open_api(page, site_url), config={"maxVisits": "many"})
