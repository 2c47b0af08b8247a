import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyengine import BLACK, ConfigError
from pyengine.config import Config
from pyengine.search.params import Limits, SearchParams

TEXT = '# Settings\nmaxVisits = 40  # a few\n\n  maxTime=1.5\nlogDir = "C:\\\\logs # mine"\n'


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    path = tmp_path / "a.cfg"
    path.write_bytes(TEXT.replace("\n", newline).encode(encoding))
    config = Config.read([path])
    assert config.apply(Limits()) == Limits(max_visits=40, max_time=1.5)
    assert config.unused() == ["logDir"]
    assert config.get("logDir", str) == "C:\\logs # mine"


def test_later_settings_win_and_includes_are_relative_to_their_file(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "a.cfg").write_text("@include 'sub/b.cfg' # shared\nmaxVisits = 1")
    (tmp_path / "sub/b.cfg").write_text("@include c.cfg\nmaxVisits = 2")
    (tmp_path / "sub/c.cfg").write_text("maxTime = 3\nmaxPlayouts = 4")
    config = Config.read([tmp_path / "a.cfg"], ["maxTime=5, maxPlayouts="])
    assert config.apply(Limits()) == Limits(max_visits=1, max_time=5)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("maxVisits 40", "line 1: expected"),
        ("\nmaxVisits =", "line 2: expected"),
        ("maxVisits = 1\nmaxVisits = 2", "line 1 and line 2"),
        ("@include a.cfg", "includes itself"),
        ("@include gone.cfg", "Cannot read .*gone.cfg"),
    ],
)
def test_a_bad_file_is_explained(tmp_path, text, complaint):
    (tmp_path / "a.cfg").write_text(text)
    with pytest.raises(ConfigError, match=complaint):
        Config.read([tmp_path / "a.cfg"])


@pytest.mark.parametrize(
    ("key", "value", "complaint"),
    [
        ("cpuctExploration", 11, 'cpuctExploration must be a number from 0 to 10, not "11"'),
        ("wideRootNoise", "0,04", "a number from 0 to 5"),
        ("wideRootNoise", "nan", "a number from 0 to 5"),
        ("numSearchThreads", 1.5, "a whole number from 1 to 4096"),
        ("useGraphSearch", "yes", "true or false"),
        ("playoutDoublingAdvantagePla", "red", "BLACK, WHITE"),
        ("humanSLProfile", "rank_31k", "rank_20k to rank_9d"),
    ],
)
def test_a_bad_value_gives_the_range(key, value, complaint):
    with pytest.raises(ConfigError, match=complaint):
        Config({key: value}).apply(SearchParams())


def test_keys_are_katagos_or_the_fields():
    config = Config({"minVisitPropForLCB": 0.5, "numSearchThreadsPerAnalysisThread": 3, "use_graph_search": False})
    params = config.overridden({"playoutDoublingAdvantagePla": "b"}).apply(SearchParams())
    assert (params.min_visit_prop_for_lcb, params.num_search_threads, params.use_graph_search) == (0.5, 3, False)
    assert params.playout_doubling_advantage_pla is BLACK


def test_an_override_reports_only_its_own_unused_keys():
    config = Config({"logDir": "x"}).overridden({"maxVisit": 3, "maxTime": 1})
    config.apply(Limits())
    assert config.unused() == ["maxVisit"]


@given(st.lists(st.sampled_from(["maxVisits", "=", " ", "#", '"', "\\", "7", "\n", "@include", "\0", "é"])))
def test_any_text_gives_settings_or_a_config_error(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "fuzzed.cfg"
    path.write_text("".join(pieces), encoding="utf-8")
    try:
        limits = Config.read([path]).apply(Limits())
    except ConfigError:
        return
    assert limits == Limits() or set(str(limits.max_visits)) == {"7"}
