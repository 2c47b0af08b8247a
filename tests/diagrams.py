"""Games from drawings and from chance."""

import random

from pyengine import BLACK, WHITE, Game


def diagram(drawing, rules="chinese", **options):
    """X is black and O is white. Any other mark is an empty point."""
    rows = [line.split() for line in drawing.strip().splitlines()]
    stones = [
        (BLACK if mark == "X" else WHITE, f"({x},{y})")
        for y, row in enumerate(rows)
        for x, mark in enumerate(row)
        if mark in "XO"
    ]
    return Game((len(rows[0]), len(rows)), rules, setup=stones, **{"first": BLACK} | options)


def play(game, moves):
    """Plays the vertices in turn."""
    for vertex in moves.split():
        game.play(game.to_play, vertex)
    return game


def vertices(game, points):
    return {game.grid.vertices[point] for point in game.grid.points_in(points)}


def random_game(size, rules, seed, length):
    game, rng = Game(size, rules), random.Random(seed)
    while len(game.moves) < length and not game.is_over:
        game.play(game.to_play, rng.choice(game.legal_moves()))
    return game
