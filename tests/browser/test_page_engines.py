"""The page with an engine of each test's own: a failed download, a crash, a lost GPU, a human-style network."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.engines import KEEPING_DEVICES, POSING_AS_HARDWARE, find_worker, with_prelude
from tests.browser.pages import button, expect_accessible, expect_counter, on_one_core, open_record, press
from tests.random_network import RandomNetwork

pytestmark = pytest.mark.usefixtures("patience")

SHORT = "(;SZ[9]KM[7]RU[Chinese];B[ee];W[aa];B[gf])"


def choose_network(page, file):
    with page.expect_file_chooser() as chooser:
        button(page, "Choose a network file").click()
    chooser.value.set_files(file)


def test_a_failed_download_is_explained_and_the_game_is_reviewed_after_a_retry(new_context, site_url):
    context = new_context(service_workers="block")
    context.route("**/nets/*", lambda route: route.fulfill(status=503))
    page = context.new_page()
    page.goto(site_url)
    open_record(page, SHORT)
    expect(page.get_by_role("alert")).to_contain_text(re.compile(r"could not start.*503"))
    expect(page.locator(".engine")).to_have_text("No network")
    press(page, "ArrowRight")
    context.unroute("**/nets/*")
    button(page, "Try again").click()
    expect(page.locator(".engine")).to_have_text("Starting the engine")
    expect(page.get_by_test_id("mistake").first).to_contain_text("A9")
    expect_counter(page, "1 / 3")
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("kind", ["engine", pytest.param("inference", marks=pytest.mark.slow)])
def test_a_crashed_worker_is_explained_and_the_game_is_reviewed_after_a_retry(context, site_url, kind):
    page = on_one_core(context).new_page()
    page.goto(site_url)
    expect(page.locator(".engine")).to_contain_text("CPU")
    find_worker(page, kind).evaluate("() => { setTimeout(close, 50); }")
    open_record(page, SHORT)
    expect(page.get_by_role("alert")).to_contain_text(f"{kind} worker crashed")
    expect(page.locator("progress:indeterminate")).to_have_count(0)
    button(page, "Try again").click()
    expect(button(page, "Look deeper")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.slow
def test_a_lost_gpu_gives_way_to_the_cpu_and_the_review_goes_on(webgpu_page, serve_site, built_site):
    page = webgpu_page
    files = with_prelude(built_site, "engine", POSING_AS_HARDWARE) | with_prelude(
        built_site, "inference", KEEPING_DEVICES
    )
    page.goto(serve_site(nets=(), files=files))
    # Software is too slow for the batches that hardware is checked with, unless the network is tiny.
    choose_network(page, {"name": "tiny.bin", "mimeType": "", "buffer": RandomNetwork(blocks=["ordinary"]).binary()})
    expect(page.locator(".engine")).to_contain_text("GPU")
    find_worker(page, "inference").evaluate("() => { gpuDevice.queue.submit = () => gpuDevice.destroy(); }")
    open_record(page, SHORT)
    expect(page.locator(".notice.warning")).to_contain_text("WebGPU failed")
    expect(page.locator(".engine")).to_contain_text("CPU")
    expect(button(page, "Look deeper")).to_be_visible()
    expect_counter(page, "0 / 3")


@pytest.mark.slow
def test_a_human_style_network_shows_two_ranks_side_by_side(page, serve_site, net_path):
    human = {"name": "b7c96-random-metadata"}
    settings = json.dumps({"version": 1, "humanNet": human})
    page.add_init_script(f"localStorage['pyengine-settings'] = {json.dumps(settings)}")
    page.goto(serve_site(nets=("b6c96", "b7c96-random-metadata.bin.gz")))
    open_record(page, "(;SZ[9]AB[ee]PL[W])")
    first, second = (page.locator(".rank").nth(side) for side in range(2))
    for column in (first, second):
        expect(column.get_by_role("button")).to_have_count(5)

    def shares(column):
        return [row.get_attribute("style") for row in column.get_by_role("button").all()]

    assert shares(first) != shares(second)
    second.get_by_label("Rank").select_option(label="10 kyu")
    expect(second.get_by_role("button").first).to_have_attribute("style", shares(first)[0])
    button(page, "Pause").click()
    expect_accessible(page)


def test_offline_a_stored_network_stands_in_for_the_chosen_one_and_nothing_says_downloading(context, serve_site):
    page = on_one_core(context).new_page()
    page.goto(serve_site(nets=("b6c96", "b10c128")))
    expect(button(page, "b6c96 · CPU")).to_be_visible()
    context.add_init_script("""
        said = "";
        new MutationObserver(() => { said += document.querySelector(".loading")?.textContent ?? "" })
            .observe(document, { subtree: true, childList: true, characterData: true });
    """)
    page.reload()
    expect(button(page, "b6c96 · CPU")).to_be_visible()
    assert "Starting" in page.evaluate("said")
    assert "Downloading" not in page.evaluate("said")

    chosen = '{"version":1,"cores":1,"net":{"name":"b10c128"}}'
    page.evaluate("(settings) => { localStorage['pyengine-settings'] = settings }", chosen)
    context.route("**/nets/**", lambda route: route.abort())
    page.reload()
    expect(page.get_by_text("b10c128 could not be downloaded, so the engine runs with b6c96.")).to_be_visible()
    expect(button(page, "b6c96 · CPU")).to_be_visible()
    assert page.evaluate("localStorage['pyengine-settings']") == chosen
    context.unroute("**/nets/**")
    button(page, "Try again").click()
    expect(button(page, "b10c128 · CPU")).to_be_visible()
