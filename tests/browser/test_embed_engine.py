"""Embedded boards with the engine that they share."""

import re

from playwright.sync_api import expect

from tests.browser.boards import OPENING, click_point, expect_analysis, expect_stones, listen, position, start_katago
from tests.browser.engines import record_requests
from tests.browser.pages import button, expect_accessible

# White's one stone is dead, and neither player has anything left to gain.
SETTLED = "(;SZ[7]KM[0.5]RU[Chinese]PL[B]AB[da:dg][ba:bg][ad][cd]AW[ea:eg][fb:gb][fd:gd][ff:gf][aa])"
# As Fox writes 7.5.
FOX = "(;SZ[9]AP[foxwq]KM[375]RU[Chinese];B[ee];W[cc])"


def test_fifty_boards_download_nothing_unasked_and_then_share_one_engine(page, blog):
    urls = record_requests(page.context)
    networks = ["", "network=b6c96"] * 25
    boards = blog("".join(f"<go-board mode=analysis visits=10 {each}>{OPENING}</go-board>" for each in networks))
    expect(boards.locator("svg.board")).to_have_count(50)
    offer = boards.first.get_by_role("button", name="Start KataGo").text_content()
    assert [url.rpartition("/")[2] for url in urls] == ["", "embed.js", "manifest.json"]
    assert page.workers == []

    responses = []
    page.context.on("response", lambda response: responses.append(response))
    start_katago(boards.first)
    expect_analysis(boards.first)
    sent = sum(int(each.headers["content-length"]) for each in responses if each.url.startswith("http"))
    assert abs(float(re.search(r"([\d.]+) MB", offer)[1]) - sent / 1e6) < 0.2
    assert boards.nth(30).locator(".candidate").count() == 0
    for board in [boards.nth(31), boards.last]:
        board.scroll_into_view_if_needed()
        expect_analysis(board)
    assert boards.evaluate_all("async (all) => new Set(await Promise.all(all.map((b) => b.engine()))).size") == 1
    assert len([worker for worker in page.workers if "engine" in worker.evaluate("name")]) == 1
    assert len([url for url in urls if "/nets/" in url]) == 1

    page.clock.install()
    boards.evaluate_all("(all) => all.forEach((board) => board.remove())")
    with find_engine_worker(page).expect_event("close"):
        page.clock.fast_forward(16_000)


def find_engine_worker(page):
    return next(worker for worker in page.workers if "engine" in worker.evaluate("name"))


def test_a_reader_asks_plays_and_counts_and_outlives_a_crash(page, blog):
    boards = blog(f"""<go-board visits=30>{FOX}</go-board>
        <go-board mode=play level=6>{SETTLED}</go-board>
        <go-board mode=analysis visits=30 region=A19:F14>(;B[dd];W[cc])</go-board>""")
    board, game, corner = boards.all()
    replies, results = listen(page, "go-analysis"), listen(page, "go-result")

    button(board, "Ask KataGo").click()
    start_katago(board)
    button(board, "Cancel").click()
    start_katago(board)
    expect_analysis(board)
    reply = replies()[-1]
    assert abs(reply["rootInfo"]["scoreLead"]) < 10, "the komi was taken as written"
    expect(board.locator(".notes")).to_contain_text("375")
    best = reply["moveInfos"][0]
    board.get_by_role("button", name=re.compile(f"^{best['move']} ")).click()
    expect(board.locator(".numbers text").first).to_have_text("1")
    expect(board.locator(".candidate")).to_have_count(0)
    button(board, "Ownership").click()
    expect_accessible(page)

    button(board, "Play from here").click()
    click_point(board, 6, 6)
    expect_stones(board, 4)
    button(board, "Undo").click()
    expect_stones(board, 2)
    button(board, "Stop playing").click()
    expect(board.locator(".wash path").first).to_be_attached()

    corner.scroll_into_view_if_needed()
    expect_analysis(corner)
    assert all(re.fullmatch(r"[A-F]1[4-9]|Pass", move) for move in corner.locator(".chip strong").all_text_contents())

    button(game, "Pass").click()
    assert results() == [{"result": "B+6.5"}]
    expect(game.locator(".turn")).to_have_text("Black wins by 6.5 points")
    click_point(game, 0, 0)
    assert results(2)[1] != {"result": "B+6.5"}

    board.scroll_into_view_if_needed()
    find_engine_worker(page).evaluate("setTimeout(() => { throw new Error('struck by lightning') })")
    click_point(board, 2, 6)
    expect(board.get_by_role("alert")).to_contain_text("struck by lightning")
    button(board, "Try again").click()
    expect_analysis(board)
    assert position(board)["move"] == 3
