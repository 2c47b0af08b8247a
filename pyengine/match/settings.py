"""What a match is: the engines and the conditions, which stay the same from its first game to its last."""

import os
import shlex
from dataclasses import dataclass

from pyengine.go import Game, Rules
from pyengine.match.clock import MatchTimeControl


class MatchError(ValueError):
    """The match cannot start or go on. Its finished games are kept."""


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchSettings:
    """The engines and the conditions of a match."""

    commands: tuple[list[str], list[str]]
    size: tuple[int, int]
    rules: Rules
    time_control: MatchTimeControl | None
    opening_moves: int
    max_moves: int
    seed: int

    def __post_init__(self) -> None:
        grid = self.new_game().grid
        if self.opening_moves > grid.area // 2:
            raise MatchError(f"An opening on {grid} has at most {grid.area // 2} moves, not {self.opening_moves}")
        if self.max_moves <= self.opening_moves:
            raise MatchError(f"The move limit, {self.max_moves}, leaves nothing to play after the opening")

    def new_game(self) -> Game:
        return Game(self.size, self.rules, cleanup=False, black_run_is_handicap=False)

    def as_json(self) -> dict[str, object]:
        return {
            "first": self.commands[0],
            "second": self.commands[1],
            "size": list(self.size),
            "rules": self.rules.options(),
            "komi": self.rules.komi,
            "time": self.time_control and str(self.time_control),
            "opening-moves": self.opening_moves,
            "max-moves": self.max_moves,
            "seed": self.seed,
        }


def split_command(command: str, *, windows: bool = os.name == "nt") -> list[str]:
    """A program and its arguments. On Windows, backslashes and apostrophes are parts of paths, and quote nothing."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    if windows:
        lexer.escape, lexer.quotes = "", '"'
    try:
        words = list(lexer)
    except ValueError as error:
        raise MatchError(f"Cannot read the command {command}: {str(error).lower()}") from None
    if not words:
        raise MatchError("An engine's command is empty")
    return words
