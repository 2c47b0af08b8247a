"""How often a problem's first move gets the right verdict: `python -m benchmarks.problems`."""

import argparse
import asyncio
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from time import process_time

from benchmarks.collection import PARTS, MarkedProblem, read_collection
from benchmarks.enclosed import enclosed_shapes
from benchmarks.shapes import Shape, read_shapes
from pyengine.go import Game, Point, Points
from pyengine.launch import open_engine
from pyengine.play.problem.comparison import Verdict
from pyengine.play.problem.judge import Answer
from pyengine.play.problem.session import ProblemSession

_WRONG_MOVES = 2  # of each problem


@dataclass(frozen=True)
class Trial:
    """A first move to be judged."""

    name: str
    kind: str
    game: Game
    region: Points
    is_true: Callable[[Answer], bool]
    solution: Sequence[Point] = ()


def trials(shape: Shape) -> list[tuple[str, str]]:
    """Each a kind of move and its vertex."""
    rng, wrong = random.Random(shape.name), shape.marked["-"]
    return [
        ("right", rng.choice(shape.right_moves)),
        *(("only a ko", vertex) for vertex in shape.lesser_kos[:1]),
        *(("wrong", vertex) for vertex in rng.sample(wrong, min(_WRONG_MOVES, len(wrong)))),
    ]


def is_true(found: Answer, kind: str, shape: Shape) -> bool:
    if kind == "right":
        return found.verdict in (Verdict.ON_TRACK, Verdict.SOLVED) and found.is_ko == shape.needs_ko
    return found.verdict is (Verdict.FAILED if kind == "wrong" else Verdict.ONLY_KO)


def shape_trials(shape: Shape) -> Iterator[Trial]:
    for kind, vertex in trials(shape):
        yield Trial(shape.name, kind, shape.after(vertex), shape.region, partial(is_true, kind=kind, shape=shape))


def marked_trials(problem: MarkedProblem, gives_line: bool) -> Iterator[Trial]:
    """Wrong moves first, as a reader would try them: a right one would show the judge the solution.

    The marks do not say which lines are kos, so a right move may be right by ko, and a wrong one only a ko. With the
    author's line given, the right move is another than that line's, where there is one.
    """
    rng, vertices = random.Random(problem.name), problem.after().grid.vertices
    right = rng.choice(problem.right_lines)[0]
    wrong = rng.sample(problem.wrong_moves, min(_WRONG_MOVES, len(problem.wrong_moves)))
    line = problem.right_lines[0] if gives_line else []
    rights = [other[0] for other in problem.right_lines[1:2]] if gives_line else [right]

    def trial(kind: str, move: Point, *true: Verdict) -> Trial:
        game = problem.after(vertices[move])
        return Trial(problem.name, kind, game, problem.region, lambda found: found.verdict in true, line)

    yield from (trial("wrong", move, Verdict.FAILED, Verdict.ONLY_KO) for move in reversed(wrong))
    yield from (trial("right", move, Verdict.ON_TRACK, Verdict.SOLVED) for move in rights)


async def main(model: str, speed: float | None, problems: Iterable[Iterable[Trial]]) -> None:
    marks: dict[str, Counter[str]] = defaultdict(Counter)
    seconds: dict[bool, list[float]] = defaultdict(list)
    async with open_engine(model, {"onnxNumThreads": 1, "nnRandSeed": "problems"}) as engine:
        session = ProblemSession(engine, speed)
        for problem in problems:
            for number, trial in enumerate(problem):
                started = process_time()
                found = await session.answer(trial.game, trial.region, trial.solution)
                seconds[number == 0].append(process_time() - started)
                mark = "true" if trial.is_true(found) else "unsure" if found.verdict is Verdict.UNSURE else "false"
                marks[trial.kind][mark] += 1
                if mark != "true":
                    judged = f"{found.verdict}{' by ko' * found.is_ko}"
                    print(f"{trial.name}: {trial.game.moves[0][1]} is {trial.kind}, judged {judged}", flush=True)
    print("\n| First move | Tried | True verdict | Cannot tell | False verdict |\n|---|---|---|---|---|")
    for kind, count in (*marks.items(), ("all", sum(marks.values(), Counter[str]()))):
        print(f"| {kind} | {count.total()} | {count['true']} | {count['unsure']} | {count['false']} |")
    for is_first, times in seconds.items():
        which = "a problem's first answer" if is_first else "a further try"
        print(f"CPU seconds for {which}: median {median(times):.1f}, longest {max(times):.1f}")


def _problems(options: argparse.Namespace) -> Iterable[Iterable[Trial]]:
    if options.problems:
        marked = read_collection(options.problems, options.part)[: options.first]
        return (marked_trials(problem, options.with_line) for problem in marked)
    return map(shape_trials, islice(enclosed_shapes(), options.random) if options.random else read_shapes())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="b6c96")
    parser.add_argument("--speed", type=float, help="read as a device would at this many evaluations a second on 19x19")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--random", type=int, metavar="N", help="this many random groups, not the classic shapes")
    source.add_argument("--problems", type=Path, metavar="DIR", help="SGF files whose right lines are marked")
    parser.add_argument("--part", choices=PARTS, default="held-out", help="which half of those files")
    parser.add_argument("--first", type=int, metavar="N", help="only this many of that half")
    parser.add_argument("--with-line", action="store_true", help="give the judge the author's first right line")
    arguments = parser.parse_args()
    if arguments.problems and not any(arguments.problems.rglob("*.sgf")):
        parser.error(f"{arguments.problems} has no SGF files")
    asyncio.run(main(arguments.model, arguments.speed, _problems(arguments)))
