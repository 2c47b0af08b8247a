"""What the search makes of a real network."""

import pytest

from pyengine import BLACK, WHITE, Engine, Game
from tests.diagrams import diagram, play

QUIET = {"nnRandomize": False, "wideRootNoise": 0, "searchRandSeed": "1", "onnxNumThreads": 1}
DEAD_STONE_LEFT = """
    O . X . X O .
    . . X . X O .
    . . X X X O O
    . . X . X O .
    X X X X X O O
    . X . . X O .
    . X . . X O .
"""


@pytest.fixture
def engine_with(net_path):
    engines = []

    def make(human_model=None, **settings):
        engines.append(Engine(net_path("b6c96"), QUIET | settings, human_model=human_model))
        return engines[-1]

    yield make
    for engine in engines:
        engine.close()


def test_a_pass_that_wins_the_count_is_taken_unless_passing_is_conservative(engine_with):
    # Black is ahead, but not while the dead stone on A7 spoils the count.
    game = play(diagram(DEAD_STONE_LEFT, "tromp-taylor", komi=16.5), "pass")
    literal = engine_with(conservativePass=False).analyze(game, visits=60)
    assert (literal.best_move, literal.outlook.winrate_for(WHITE) > 0.9) == ("pass", True)
    assert engine_with().analyze(game, visits=60).outlook.winrate_for(BLACK) > 0.9


@pytest.mark.parametrize(("rules", "komi", "passes"), [("tromp-taylor", 16.5, False), ("japanese", 6.5, True)])
def test_dead_stones_are_captured_only_where_the_rules_need_it(engine_with, rules, komi, passes):
    game = play(diagram(DEAD_STONE_LEFT, rules, komi=komi, first=WHITE, cleanup=False), "pass")
    assert (engine_with().choose_move(game, visits=100) == "pass") is passes


def test_a_finished_game_can_still_be_analysed(engine_with):
    game = play(diagram(DEAD_STONE_LEFT), "pass pass")
    analysis = engine_with().analyze(game, visits=30, ownership=True)
    assert game.is_over
    assert analysis.ownership.white[game.grid.parse("A7")] < -0.8
    assert analysis.outlook.lead_for(BLACK) == pytest.approx(13.5, abs=2)


def test_wide_root_noise_tries_more_moves(engine_with):
    game = play(Game(9), "E5 C4")
    narrow, wide = (engine_with(wideRootNoise=noise).analyze(game, visits=100) for noise in (0, 1))
    assert len(wide.candidates) > len(narrow.candidates)


@pytest.mark.parametrize("settings", [{"rootNoiseEnabled": True}, {"rootPolicyTemperature": 3}], ids=str)
def test_root_noise_and_temperature_change_the_priors_but_not_the_policy(engine_with, settings):
    game = play(Game(9), "E5 C4")
    plain, changed = (engine_with(**each).analyze(game, visits=20) for each in ({}, settings))
    assert (changed.raw.policy == plain.raw.policy).all()
    assert max(each.prior for each in changed.candidates) < 0.95 * plain.raw.policy.max()


def test_averaging_all_symmetries_gives_a_symmetric_policy(engine_with):
    policy = engine_with(rootNumSymmetriesToSample=8).analyze(Game(9), visits=1).raw.policy[:81].reshape(9, 9)
    assert policy == pytest.approx(policy.T[::-1], abs=1e-6)


def test_playout_doubling_favours_the_named_player(engine_with):
    def winrate(player):
        engine = engine_with(playoutDoublingAdvantage=2, playoutDoublingAdvantagePla=player)
        return engine.analyze(Game(9), visits=10).outlook.winrate_for(BLACK)

    assert winrate("BLACK") > winrate("WHITE") + 0.1


def test_temperature_varies_the_opening_and_none_does_not(engine_with):
    def openings(temperature):
        engine = engine_with(
            searchRandSeed="", chosenMoveTemperatureEarly=temperature, chosenMoveTemperature=temperature
        )
        return {engine.choose_move(play(Game(9), "C3"), visits=30) for _ in range(30)}

    assert len(openings(0)) == 1
    assert len(openings(5)) > 1


def test_against_mirror_go_the_search_expects_the_copy(engine_with):
    game = Game(13, komi=7.5)
    opening = "D4 D10 C6 F3 C11 G3 C8 E11 B4 E2 F11 B12 C2 D7 B9 H2 B7"
    for vertex in opening.split():
        game.play(BLACK, vertex)
        game.play(WHITE, game.grid.vertices[game.grid.area - 1 - game.grid.parse(vertex)])

    def copies_expected(anti_mirror):
        candidates = engine_with(antiMirror=anti_mirror).analyze(game, visits=200).candidates
        lines = [[game.grid.parse(vertex) for vertex in each.variation] for each in candidates if each.visits > 5]
        return sum(line[0] + line[1] == game.grid.area - 1 for line in lines) / len(lines), candidates

    share, candidates = copies_expected(anti_mirror=True)
    assert share > 1.5 * copies_expected(anti_mirror=False)[0]
    assert "G7" in [each.move for each in candidates]


class TestHumanStyle:
    @pytest.fixture
    def human_engine(self, engine_with, net_path):
        return lambda **settings: engine_with(net_path("b7c96-random-metadata.bin.gz"), **settings)

    def test_it_is_heard_only_with_a_profile_and_leaves_the_search_alone(self, human_engine):
        game = play(Game(7), "D4 C3")
        # One leaf at a time: how several are batched depends on timing, and the rounding on that.
        engines = [human_engine(humanSLProfile=each, numSearchThreads=1) for each in ("", "rank_5k")]
        silent, heard = (engine.analyze(game, visits=20) for engine in engines)
        assert silent.human is None
        assert heard.candidates[0].human_prior == heard.human.policy[game.grid.parse(heard.best_move)]
        assert heard.outlook == silent.outlook

    def test_moves_can_be_its_own(self, human_engine):
        game, cold = play(Game(7), "D4 C3"), {"chosenMoveTemperature": 0, "chosenMoveTemperatureEarly": 0}
        engine = human_engine(
            humanSLProfile="rank_5k", humanSLChosenMoveProp=1, humanSLChosenMoveIgnorePass=True, **cold
        )
        analysis = human_engine(humanSLProfile="rank_5k", ignorePreRootHistory=False).analyze(game, visits=20)
        favourite = game.grid.vertices[analysis.human.policy[:-1].argmax()]
        assert engine.choose_move(game, visits=20) == favourite != analysis.best_move

    def test_weightless_visits_explore_its_moves_without_counting_for_the_root(self, human_engine):
        settings = {"humanSLRootExploreProbWeightless": 0.5, "humanSLOppExploreProbWeightful": 0.5}
        analysis = human_engine(humanSLProfile="preaz_1d", **settings).analyze(play(Game(7), "D4 C3"), visits=60)
        assert 15 < analysis.visits < 45
        assert any(each.visits > each.edge_visits for each in analysis.candidates)

    def test_its_settings_draw_a_warning_without_it(self, engine_with):
        with pytest.warns(UserWarning, match="humanSLProfile has no effect"):
            engine_with(humanSLProfile="rank_5k")
