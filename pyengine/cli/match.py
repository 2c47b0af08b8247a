"""`pyengine match "FIRST COMMAND" "SECOND COMMAND" --out DIR [--games N] [--size N] [--rules NAME] ...`"""

import argparse
import asyncio
import sys
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from pyengine.cli.numbers import whole
from pyengine.go import MAX_SIZE, MIN_SIZE, Rules
from pyengine.match.clock import TIME_FORMS, MatchTimeControl
from pyengine.match.folder import MatchFolder, open_folder
from pyengine.match.schedule import Match, MatchSchedule
from pyengine.match.settings import MatchSettings, split_command
from pyengine.match.standings import Outcome, summary, tally

_MAX_MOVES = 5000  # the longest record that we read


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's flags."""
    add = parser.add_argument
    add("first", help="a GTP engine's command, in quotes; results are from its side")
    add("second", help="its opponent's command")
    add("--out", type=Path, default=Path("match"), metavar="DIR", help="a new folder, or one to resume (%(default)s)")
    add("--games", type=whole(1, 10**6), default=100, metavar="N", help="in all (%(default)s)")
    add("--size", type=_size, default=(19, 19), metavar="N", help="such as 9 or 13x9 (19)")
    add("--rules", default="chinese", help="a name, or KataGo's options as JSON (%(default)s)")
    add("--komi", type=float, help="by default the usual one for the rules")
    add("--time", metavar="CLOCK", help=f"{TIME_FORMS}, in seconds (no clock)")
    add("--opening-moves", type=whole(0, 100), default=2, metavar="N", help="random first moves (%(default)s)")
    add("--seed", type=int, default=1, metavar="N", help="chooses the openings (%(default)s)")
    add("--max-moves", type=whole(1, _MAX_MOVES), metavar="N", help="a longer game is void (4 for each point)")
    add("--parallel", type=whole(1, 256), default=1, metavar="N", help="games at once (%(default)s)")
    add("--timeout", type=whole(1, 10**6), default=600, metavar="SECONDS", help="for an untimed answer (%(default)s)")


def run(args: argparse.Namespace) -> int:
    """Play or resume a match, and print its result."""
    rules = Rules.parse(args.rules)
    width, height = args.size
    settings = MatchSettings(
        commands=(split_command(args.first), split_command(args.second)),
        size=args.size,
        rules=rules if args.komi is None else replace(rules, komi=args.komi),
        time_control=None if args.time is None else MatchTimeControl.parse(args.time),
        opening_moves=args.opening_moves,
        max_moves=args.max_moves or min(4 * width * height, _MAX_MOVES),
        seed=args.seed,
    )
    with open_folder(args.out, settings) as folder:
        try:
            _play(settings, folder, MatchSchedule(args.games, args.parallel, args.timeout))
        except KeyboardInterrupt:
            print("Interrupted. The same command resumes the match.", file=sys.stderr)
            raise
        finally:
            if folder.outcomes:
                print(summary(folder.outcomes.values()))
    return 0


def _play(settings: MatchSettings, folder: MatchFolder, schedule: MatchSchedule) -> None:
    def played() -> list[Outcome]:
        return [outcome for outcome in folder.outcomes.values() if outcome.number <= schedule.games]

    with tqdm(total=schedule.games, initial=len(played()), unit="game", smoothing=0) as progress:

        def on_game() -> None:
            progress.set_postfix_str(tally(played()), refresh=False)
            progress.update()

        match = Match(settings, folder, on_game, lambda warning: progress.write(warning, file=sys.stderr))
        asyncio.run(match.play(schedule))


def _size(text: str) -> tuple[int, int]:
    width, cross, height = text.lower().partition("x")
    side = whole(MIN_SIZE, MAX_SIZE)
    return side(width), side(height if cross else width)
