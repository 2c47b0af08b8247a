"""How often a problem's first move gets the right verdict: `python -m benchmarks.problems`."""

import argparse
import asyncio
import random
from collections import Counter, defaultdict
from itertools import islice
from statistics import median
from time import process_time

from benchmarks.enclosed import enclosed_shapes
from benchmarks.shapes import Shape, read_shapes
from pyengine.launch import open_engine
from pyengine.play.problem.judge import Answer, Verdict
from pyengine.play.problem.session import ProblemSession

_WRONG_MOVES = 2  # of each shape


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


async def main(model: str, shapes: list[Shape]) -> None:
    marks: dict[str, Counter[str]] = defaultdict(Counter)
    seconds: dict[bool, list[float]] = defaultdict(list)
    async with open_engine(model, {"onnxNumThreads": 1, "nnRandSeed": "problems"}) as engine:
        session = ProblemSession(engine.evaluator)
        for shape in shapes:
            for number, (kind, vertex) in enumerate(trials(shape)):
                started = process_time()
                found = await session.answer(shape.after(vertex), shape.region)
                seconds[number == 0].append(process_time() - started)
                mark = (
                    "true" if is_true(found, kind, shape) else "unsure" if found.verdict is Verdict.UNSURE else "false"
                )
                marks[kind][mark] += 1
                if mark != "true":
                    print(
                        f"{shape.name}: {vertex} is {kind}, judged {found.verdict}{' by ko' * found.is_ko}", flush=True
                    )
    print("\n| First move | Tried | True verdict | Cannot tell | False verdict |\n|---|---|---|---|---|")
    for kind, count in marks.items():
        print(f"| {kind} | {count.total()} | {count['true']} | {count['unsure']} | {count['false']} |")
    for is_first, times in seconds.items():
        which = "a problem's first answer" if is_first else "a further try"
        print(f"CPU seconds for {which}: median {median(times):.1f}, longest {max(times):.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="b6c96")
    parser.add_argument(
        "--random", type=int, metavar="N", help="this many random groups, in place of the classic shapes"
    )
    options = parser.parse_args()
    asyncio.run(
        main(options.model, list(islice(enclosed_shapes(), options.random)) if options.random else read_shapes())
    )
