"""Plays each of the page's levels against the next, to see that they are in order: `python -m benchmarks.levels`."""

import argparse
import asyncio
import random

from pyengine.config import Config
from pyengine.engine import AsyncEngine
from pyengine.go import BLACK, PASS, WHITE, Game
from pyengine.launch import open_engine
from pyengine.play.referee import Referee
from pyengine.play.strength import LEVELS, Strength, decide
from pyengine.search.params import SearchParams


async def play_out(engine: AsyncEngine, game: Game, black: Strength, white: Strength, rng: random.Random) -> float:
    """White's margin after two passes. Nobody resigns."""
    while game.position.passes < 2:
        move = (await decide(engine, game, black if game.to_play is BLACK else white, rng)).move
        game.play(game.to_play, game.grid.vertices[move if len(game.moves) < 3 * game.grid.area else PASS])
    return await Referee(engine, SearchParams()).white_margin(game)


async def main(size: int, games: int, weaker_levels: list[int]) -> None:
    async with open_engine("b6c96", Config({"onnxNumThreads": 1})) as engine:
        for level in weaker_levels:
            weaker, stronger = LEVELS[level - 1 : level + 1]
            margins = []
            for number in range(games):
                game, color = Game(size, "japanese", cleanup=False), (BLACK, WHITE)[number % 2]
                sides = (stronger, weaker) if color is BLACK else (weaker, stronger)
                margins.append(
                    (1 if color is WHITE else -1) * await play_out(engine, game, *sides, random.Random(number))
                )
            wins, mean = sum(margin > 0 for margin in margins), sum(margins) / games
            print(f"Level {level + 1} beat level {level} in {wins} of {games} games, by {mean:+.0f} points on average")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=9)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--weaker", type=int, nargs="+", default=range(1, len(LEVELS)), help="the weaker of each pair")
    options = parser.parse_args()
    asyncio.run(main(options.size, options.games, options.weaker))
