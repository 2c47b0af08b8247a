"""KataGo's recorded answers, through the built site's Pyodide and onnxruntime-web."""

import pytest

from buildtools.chromium import FLAGS
from pyengine.inference.bridge.host import PASSED_ON_WASM
from tests.browser.engines import analyze, open_api, python, start_engine, with_pyodide_exposed
from tests.parity import reference

CASES = reference.load("evaluations")
CONVNET = "g170-b6c96-s175395328-d26788732.bin.gz"
TRANSFORMER = "b7c96h3tfrs-test5-cnorm.bin.gz"
GROUPED_QUERIES = "b7c96h6kv3qk32v16tflrs-fson-bnh.bin.gz"
HUMAN_STYLE = "b7c96-random-metadata.bin.gz"


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def cases_of(net):
    """The smallest boards first."""
    return sorted((case for case in CASES if case["net"] == net), key=lambda c: c["boardXSize"] * c["boardYSize"])


@pytest.fixture(scope="module")
def exposed_site(serve_site, built_site, net_path):
    return serve_site(files=with_pyodide_exposed(built_site, [net_path("b6c96")]))


@pytest.fixture(scope="module")
def on_wasm(browser, exposed_site):
    page = open_api(browser.new_page(), exposed_site)
    start_engine(page, provider="wasm", threads=1)
    yield page
    page.close()


@pytest.fixture(scope="module")
def on_webgpu(launch_browser, exposed_site):
    browser = launch_browser(args=[*FLAGS, "--enable-unsafe-webgpu"])
    page = open_api(browser.new_page(), exposed_site)
    start_engine(page, provider="webgpu")
    yield page
    browser.close()


@pytest.fixture
def compare(serve, net_path):
    def differences(page, net, form, cases):
        url = serve({net: net_path(net)}, {"Access-Control-Allow-Origin": "*"}) + net
        return python(page, "evaluation_differences", cases, url, form)

    return differences


@pytest.mark.parametrize("step", [12, slow(1)])
def test_features_are_katagos_with_32_bit_integers(on_wasm, step):
    games = reference.load("features")[::step]
    assert python(on_wasm, "integer_bits") == 32
    assert python(on_wasm, "feature_differences", games) == [[]] * len(games)


@pytest.mark.parametrize("form", ["plain", "tuned"])
@pytest.mark.parametrize("net", [CONVNET, TRANSFORMER, slow(GROUPED_QUERIES), slow(HUMAN_STYLE)])
def test_evaluations_on_wasm_are_katagos(on_wasm, compare, net, form):
    cases = cases_of(net)[:2] + cases_of(net)[-2:]
    assert compare(on_wasm, net, form, cases) == {"provider": "wasm", "form": form, "differences": [[]] * 4}


@pytest.mark.parametrize("name", [each if each == "b6c96" else slow(each) for each in PASSED_ON_WASM])
def test_the_networks_that_skip_the_check_on_wasm_pass_it(on_wasm, compare, net_path, name):
    """Loaded like this, a network has no known hash, and so is checked."""
    assert compare(on_wasm, net_path(name).name, "tuned", [])["form"] == "tuned"


@pytest.mark.slow
def test_the_strong_network_passes_the_check_in_int8_too(page, serve_site, net_path):
    """Given by another address, it has no known hash, and so is checked."""
    site = serve_site([], files={"strong.bin.gz": net_path("b10c384")})
    info = start_engine(open_api(page, site), net=f"{site}strong.bin.gz", config={"onnxInt8": True})
    assert (info["precision"], info["warnings"]) == ("int8", [])


@pytest.mark.slow
def test_an_evaluation_on_software_webgpu_is_katagos(on_webgpu):
    result = python(on_webgpu, "evaluation_differences", cases_of(CONVNET)[:1])
    assert result == {"provider": "webgpu", "form": "tuned", "differences": [[]]}


@pytest.mark.slow
@pytest.mark.parametrize(("net", "form"), [(CONVNET, "plain"), (TRANSFORMER, "auto"), (TRANSFORMER, "plain")])
def test_other_evaluations_on_software_webgpu_are_katagos(on_webgpu, compare, net, form):
    """Fused attention can be wrong on this adapter, and "auto" must then take the plain form."""
    result = compare(on_webgpu, net, form, cases_of(net)[:1])
    assert (result["provider"], result["differences"]) == ("webgpu", [[]])


@pytest.mark.slow
def test_the_largest_network_loads_and_answers(page, serve_site, built_site, net_path):
    net = net_path("b28c512")
    site = serve_site(["b28c512"], files=with_pyodide_exposed(built_site, [net]))
    start_engine(open_api(page, site), net="b28c512")
    assert analyze(page, boardXSize=19, boardYSize=19, maxVisits=2)[0]["moveInfos"]
    assert python(page, "evaluation_differences", cases_of(net.name)[-1:])["differences"] == [[]]
