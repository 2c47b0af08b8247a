"""The page's benchmark, with a tiny network so that it is soon over."""

import re

import pytest
from playwright.sync_api import expect

from tests.random_network import RandomNetwork

PATIENCE = 240_000
LINE = r"numSearchThreads = +1: 4 / 4 positions, visits/s = [\d.]+ nnEvals/s = .* \(EloDiff baseline\)"


@pytest.mark.slow
def test_the_benchmark_can_be_cancelled_run_to_its_end_and_copied(page, context, serve_site):
    def click(name):
        page.get_by_role("button", name=name, exact=True).click(timeout=PATIENCE)

    context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(serve_site(nets=()))
    with page.expect_file_chooser() as chooser:
        click("Choose a network file")
    chooser.value.set_files({"name": "tiny.bin", "mimeType": "", "buffer": RandomNetwork(blocks=["ordinary"]).binary()})
    click("More")
    click("Benchmark")
    status = page.get_by_role("dialog").get_by_role("status")
    click("Start")
    click("Cancel")
    expect(status).to_have_text("Cancelled.")

    click("Run again")
    expect(status).to_have_text("Finished.", timeout=PATIENCE)
    click("Copy the results")
    expect(page.get_by_role("button", name="Copied")).to_be_visible(timeout=PATIENCE)
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == page.get_by_role("region", name="Results").text_content()
    assert re.search(LINE, copied)
    assert copied.count("(recommended)") == 1
