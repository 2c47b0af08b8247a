"""The network itself: what it is, what it says without a search, and how fast it is."""

import asyncio
from collections.abc import Iterable, Iterator
from dataclasses import replace
from time import monotonic

from pyengine.go import PASS, Grid
from pyengine.model.decoding import Evaluation, OutputOptions
from pyengine.model.features import InputOptions
from pyengine.model.symmetry import SYMMETRIES
from pyengine.protocols.gtp.call import Call, color, integer, is_color, number
from pyengine.protocols.gtp.commands.rules import compact_json
from pyengine.protocols.gtp.session import Command, Session
from pyengine.protocols.models import describe_models
from pyengine.search.driver import Plan
from pyengine.search.params import UNLIMITED_VISITS, Limits
from pyengine.search.questions import Questions

_BENCHMARK_POSITIONS = 10


async def _get_models(session: Session, call: Call) -> str:
    return compact_json(describe_models(await session.engine()))


async def _clear_cache(session: Session, call: Call) -> None:
    (await session.engine()).forget()


async def _raw_nn(session: Session, call: Call) -> str:
    has_color = bool(call.args) and is_color(call.args[0])
    player = color(call.args[0]) if has_color else session.game.to_play
    args = call.args[has_color:]
    if len(args) not in (1, 2):
        raise call.misuse("[COLOR] SYMMETRY [OPTIMISM]")
    symmetries = range(SYMMETRIES) if args[0].lower() == "all" else [integer(args[0], "symmetry", 0, SYMMETRIES - 1)]
    at_root = Questions(session.settings.analysis, player, keeps_ownership=True).root
    inputs = InputOptions(white_playout_doubling=at_root.inputs.white_playout_doubling)
    outputs = OutputOptions(number(args[1], "optimism", 0, 1) if args[1:] else at_root.outputs.policy_optimism)

    evaluator, position = (await session.engine()).evaluator, (await session.game_for_network()).position_for(player)
    questions = [replace(session.question(symmetry), inputs=inputs, outputs=outputs) for symmetry in symmetries]
    evaluations = await asyncio.gather(*(evaluator.evaluate(position, question) for question in questions))
    return "\n".join(
        line
        for symmetry, evaluation in zip(symmetries, evaluations, strict=True)
        for line in (f"symmetry {symmetry}", *_describe(evaluation, session.game.grid))
    ).rstrip()


async def _benchmark(session: Session, call: Call) -> str:
    """Fresh searches of the current position and of those that the engine would play on to."""
    limits = Limits(max_visits=integer(call.expect("VISITS")[0], "number of visits", 1, UNLIMITED_VISITS))
    engine, position = await session.engine(), (await session.game_for_network()).position
    evaluator = engine.evaluator
    call.reply.begin_stream()
    await evaluator.evaluate(position, session.question(symmetry=0))  # building the graph is no part of it
    started, rows, batches, visits = monotonic(), evaluator.rows_run, evaluator.batches_run, 0
    for _ in range(_BENCHMARK_POSITIONS):
        engine.forget()
        search = engine.new_search(position, Plan(session.settings.play.search, position.to_play), reuse_tree=False)
        await engine.run(search, limits)
        visits += search.visits
        if not (after := position.play(search.choose_move())).is_over:
            position = after
    seconds, rows, batches = monotonic() - started, evaluator.rows_run - rows, evaluator.batches_run - batches
    return (
        f"{_BENCHMARK_POSITIONS} positions, visits/s = {visits / seconds:.2f} nnEvals/s = {rows / seconds:.2f} "
        f"nnBatches/s = {batches / seconds:.2f} avgBatchSize = {rows / batches:.2f} ({seconds:.1f} secs)"
    )


def _describe(raw: Evaluation, grid: Grid) -> Iterator[str]:
    assert raw.white_ownership is not None
    chances = {"whiteWin": raw.white_win, "whiteLoss": raw.white_loss, "noResult": raw.no_result}
    estimates = {
        "whiteLead": raw.white_lead,
        "whiteScoreSelfplay": raw.white_score,
        "whiteScoreSelfplaySq": raw.white_score_sq,
        "varTimeLeft": raw.variance_time,
        "shorttermWinlossError": raw.win_loss_error,
        "shorttermScoreError": raw.score_error,
    }
    yield from (f"{key} {value:.6f}" for key, value in chances.items())
    yield from (f"{key} {value:.3f}" for key, value in estimates.items())
    yield "policy"
    yield from _rows(("    NAN " if prior < 0 else f"{prior:8.6f} " for prior in raw.policy[:PASS].tolist()), grid)
    yield f"policyPass {raw.policy[PASS]:8.6f} "
    yield "whiteOwnership"
    yield from _rows((f"{white:9.7f} " for white in raw.white_ownership.tolist()), grid)


def _rows(cells: Iterable[str], grid: Grid) -> list[str]:
    texts = list(cells)
    return ["".join(texts[start : start + grid.width]) for start in range(0, grid.area, grid.width)]


COMMANDS: dict[str, Command] = {
    "kata-get-models": _get_models,
    "kata-raw-nn": _raw_nn,
    "kata-benchmark": _benchmark,
    "clear_cache": _clear_cache,
}
