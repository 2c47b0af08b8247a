import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyengine import BLACK, WHITE, Game, IllegalMove, Rules
from pyengine.go import NAMED_RULES, Board, Ko, life
from tests.diagrams import diagram, play, random_game, vertices

KO = """
    . X O .
    X O . O
    . X O .
"""
TWO_GROUPS = """
    . X O . O
    X X O O O
    . X O . .
    X X O . .
"""


def test_ko_cannot_be_retaken_at_once():
    game = diagram(KO)
    game.play(BLACK, "C2")
    with pytest.raises(IllegalMove, match="ko"):
        game.play(WHITE, "B2")
    game.play(WHITE, "B2", tolerant=True)
    assert str(game) == str(diagram(KO))


def test_a_refused_move_changes_nothing():
    game = play(Game(9), "E5")
    with pytest.raises(IllegalMove, match="White cannot play E5: the point is occupied"):
        game.play(WHITE, "e5", tolerant=True)
    assert (game.moves, game.to_play) == ([(BLACK, "E5")], WHITE)


def test_suicide_of_several_stones_depends_on_the_rules():
    drawing = """
        X . O .
        O O O .
    """
    with pytest.raises(IllegalMove, match="suicide"):
        play(diagram(drawing, "chinese"), "B2")
    assert play(diagram(drawing, "new-zealand"), "B2").position.board.lost_black == 2


def test_a_lone_stone_may_never_kill_itself():
    with pytest.raises(IllegalMove, match="suicide"):
        diagram(". O\nO .", "tromp-taylor").play(BLACK, "A2", tolerant=True)


@pytest.mark.parametrize(
    ("rules", "passes", "result"),
    [("chinese", 2, "W+4.5"), ("stone-scoring", 2, "W+4.5"), ("aga-button", 3, "W+4.0"), ("japanese", 6, "W+3.5")],
)
def test_passes_end_the_game_with_a_count(rules, passes, result):
    game = play(diagram(TWO_GROUPS, rules, komi=0.5), "pass " * (passes - 1))
    assert game.result is None
    assert play(game, "pass").result == result


def test_without_cleanup_passes_do_not_start_it():
    game = play(diagram(TWO_GROUPS, "japanese", cleanup=False), "pass " * 6)
    assert (game.is_over, game.position.rules_state.phase) == (False, 0)


@pytest.mark.parametrize(("rules", "bonus"), [("chinese", 3), ("aga", 2), ("tromp-taylor", 0)])
def test_handicap_bonus_whether_the_stones_are_set_up_or_played(rules, bonus):
    stones = [(BLACK, vertex) for vertex in ("C3", "G7", "C7")]
    played = Game(9, rules, 0.5)
    for stone in stones:
        played.play(*stone)
    for game in (Game(9, rules, 0.5, setup=stones), played):
        assert (game.to_play, game.position.white_allowance) == (WHITE, 0.5 + bonus)


def test_undo_and_other_rules_keep_the_moves():
    game = play(Game((13, 9), setup=[("w", "a1")]), "C3 D4 E5")
    game.undo()
    other = game.with_rules(Rules.parse("japanese"))
    assert (other.moves, other.setup, str(other)) == ([(BLACK, "C3"), (WHITE, "D4")], [(WHITE, "A1")], str(game))


def test_pass_alive_needs_two_eyes_and_swallows_the_stones_inside():
    game = diagram("""
        . X . O X . .
        X X X X X . .
        . . . . . O O
        . . . . . O .
    """)
    black, white = life.pass_alive(game.position.board, suicide=False)
    assert vertices(game, black) == {f"{column}{row}" for column in "ABCDE" for row in (3, 4)}
    assert white == 0


games = st.builds(
    random_game,
    st.tuples(st.integers(2, 5), st.integers(2, 4)),
    st.sampled_from(sorted(NAMED_RULES)),
    st.integers(0, 10**6),
    st.just(60),
)


@given(games)
@settings(max_examples=60)
def test_liberties_kept_move_by_move_equal_those_counted_afresh(game):
    for board in (position.board for position in game.positions):
        fresh = Board(game.grid).edited(black=board.black, white=board.white)
        for name in ("black", "white", "atari", "two_liberties", "three_liberties"):
            assert getattr(board, name) == getattr(fresh, name)


@given(games.filter(lambda game: game.rules.ko is not Ko.SIMPLE and not game.rules.has_button))
@settings(max_examples=60)
def test_superko_bans_exactly_the_moves_that_a_table_of_all_positions_would(game):
    def key(board, to_play):
        return board.black, board.white, game.rules.ko is Ko.SITUATIONAL and to_play

    seen = set()
    for position in game.positions:
        board, color = position.board, position.to_play
        seen.add(key(board, color))
        playable = game.grid.points_in(board.playable(color, suicide=game.rules.suicide))
        repeating = [point for point in playable if key(board.play(color, point), color.opponent) in seen]
        assert game.grid.points_in(position.banned) == repeating


def test_the_largest_board_plays():
    game = random_game(50, "tromp-taylor", seed=1, length=300)
    count = game.position.count()
    assert count.black.bit_count() >= 140
    assert not count.black & count.white
