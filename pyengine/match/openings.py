"""Random first moves, so that engines without chance in their play do not repeat one game."""

from collections.abc import Iterator
from random import Random

from pyengine.go import PASS, Game, Point
from pyengine.match.settings import MatchSettings

_SOUND_LINES = range(3, 6)
_TRIES_FOR_A_NEW_ONE = 20


def openings(settings: MatchSettings) -> Iterator[list[str]]:
    """Yield openings without end.

    They are the same for the same seed, and all different for as long as new ones are easy to find.
    """
    random = Random(settings.seed)
    seen: set[tuple[str, ...]] = set()
    while True:
        for _ in range(_TRIES_FOR_A_NEW_ONE):
            if (opening := _draw(settings, random)) not in seen:
                break
        seen.add(opening)
        yield list(opening)


def _draw(settings: MatchSettings, random: Random) -> tuple[str, ...]:
    game = settings.new_game()
    for _ in range(settings.opening_moves):
        legal = game.grid.points_in(game.position.legal_points())
        points = [point for point in legal if _line(game, point) in _SOUND_LINES] or legal or [PASS]
        # Only random() is promised to stay the same in other versions of Python, where a match may be resumed.
        game.play(game.to_play, game.grid.vertices[points[int(random.random() * len(points))]])
    return tuple(vertex for _, vertex in game.moves)


def _line(game: Game, point: Point) -> int:
    column, row = game.grid.column_and_row(point)
    return min(column + 1, row + 1, game.grid.width - column, game.grid.height - row)
