"""Whole 19x19 games to take positions from."""

import sys
from pathlib import Path

from buildtools.cache import CACHE
from pyengine import Engine, Game, RecordError, Rules
from pyengine.records import load_records
from pyengine.records.writer import game_to_sgf

SIZE = 19
_MOST_MOVES = 260
_FEWEST_MOVES = 50


def own_games(net: Path, count: int) -> list[Game]:
    """Played by our engine against itself, once, and then kept."""
    folder = CACHE / "benchmark-games"
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{number}.sgf" for number in range(count)]
    for path in paths:
        if not path.exists():
            print(f"Playing {path}", file=sys.stderr)
            path.write_text(game_to_sgf(_play(net)))
    return [load_records(path)[0].game() for path in paths]


def games_in(folder: Path) -> list[Game]:
    games = []
    for path in sorted(filter(Path.is_file, folder.iterdir())):
        try:
            games += [record.game() for record in load_records(path) if record.size == (SIZE, SIZE)]
        except RecordError as error:
            print(f"Left out: {error}", file=sys.stderr)
    games = [game for game in games if len(game.moves) >= _FEWEST_MOVES and not game.setup]
    if not games:
        raise RecordError(f"{folder} has no even {SIZE}x{SIZE} game of {_FEWEST_MOVES} moves or more")
    return games


def spread_turns(game: Game, count: int) -> list[int]:
    """From the opening to the endgame."""
    return sorted({len(game.moves) * (2 * part + 1) // (2 * count) for part in range(count)})


def first_moves(game: Game, count: int, rules: Rules | str) -> Game:
    start = Game(SIZE, rules)
    for color, vertex in game.moves[:count]:
        start.play(color, vertex, tolerant=True)
    return start


def _play(net: Path) -> Game:
    game = Game(SIZE, "chinese")
    with Engine(net) as engine:
        while not game.is_over and len(game.moves) < _MOST_MOVES:
            game.play(game.to_play, engine.choose_move(game, visits=4))
    return game
