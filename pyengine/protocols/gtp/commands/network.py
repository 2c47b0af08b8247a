"""The network itself: what it is, what it says without a search, and how fast it is."""

import asyncio
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from pyengine.go import PASS, Grid
from pyengine.measuring.benchmark import Benchmark, BenchmarkParams, play_on
from pyengine.model.decoding import Evaluation, OutputOptions
from pyengine.model.features import InputOptions
from pyengine.model.symmetry import SYMMETRIES
from pyengine.protocols.gtp.call import Call, color, integer, is_color, number
from pyengine.protocols.gtp.commands.rules import compact_json
from pyengine.protocols.gtp.framing import GtpError
from pyengine.protocols.gtp.session import Command, GtpSession
from pyengine.protocols.models import describe_models
from pyengine.search.params import UNLIMITED_VISITS
from pyengine.search.questions import Questions


async def _get_models(session: GtpSession, call: Call) -> str:
    return compact_json(describe_models(await session.engine()))


async def _clear_cache(session: GtpSession, call: Call) -> None:
    (await session.engine()).forget()


async def _raw_nn(session: GtpSession, call: Call, *, is_human: bool = False) -> str:
    has_color = bool(call.args) and is_color(call.args[0])
    player = color(call.args[0]) if has_color else session.game.to_play
    args = call.args[has_color:]
    if not 1 <= len(args) <= (1 if is_human else 2):
        raise call.misuse("[COLOR] SYMMETRY" if is_human else "[COLOR] SYMMETRY [OPTIMISM]")
    symmetries = range(SYMMETRIES) if args[0].lower() == "all" else [integer(args[0], "symmetry", 0, SYMMETRIES - 1)]
    at_root = Questions(session.settings.analysis, player, keeps_ownership=True).root
    inputs = InputOptions(white_playout_doubling=at_root.inputs.white_playout_doubling)
    outputs = OutputOptions(number(args[1], "optimism", 0, 1) if args[1:] else at_root.outputs.policy_optimism)

    engine, position = await session.engine(), (await session.game_for_network()).position_for(player)
    if (evaluator := engine.human_evaluator if is_human else engine.evaluator) is None:
        raise GtpError("no human-style network is loaded; start with -human-model")
    questions = [replace(session.question(symmetry), inputs=inputs, outputs=outputs) for symmetry in symmetries]
    evaluations = await asyncio.gather(*(evaluator.evaluate(position, question) for question in questions))
    return "\n".join(
        line
        for symmetry, evaluation in zip(symmetries, evaluations, strict=True)
        for line in (f"symmetry {symmetry}", *_describe(evaluation, session.game.grid, is_human))
    ).rstrip()


async def _benchmark(session: GtpSession, call: Call) -> str:
    """Fresh searches of positions from the game so far, and from how the network would go on."""
    params = BenchmarkParams(visits=integer(call.expect("VISITS")[0], "number of visits", 1, UNLIMITED_VISITS))
    engine, game, search = await session.engine(), session.game, session.settings.play.search
    call.reply.begin_stream()
    benchmark = Benchmark(engine, search, params)
    await benchmark.prepare(await play_on(engine, game.with_rules(game.rules), params.positions))
    return [str(tally) async for tally in benchmark.run([search.num_search_threads or engine.evaluator.capacity])][-1]


def _describe(raw: Evaluation, grid: Grid, is_human: bool) -> Iterator[str]:
    assert raw.white_ownership is not None
    chances = {"whiteWin": raw.white_win, "whiteLoss": raw.white_loss, "noResult": raw.no_result}
    if is_human:
        estimates = {"whiteScore": raw.white_score, "whiteScoreSq": raw.white_score_sq}
    else:
        estimates = {
            "whiteLead": raw.white_lead,
            "whiteScoreSelfplay": raw.white_score,
            "whiteScoreSelfplaySq": raw.white_score_sq,
            "varTimeLeft": raw.variance_time,
        }
    estimates |= {"shorttermWinlossError": raw.win_loss_error, "shorttermScoreError": raw.score_error}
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
    "kata-raw-human-nn": partial(_raw_nn, is_human=True),
    "kata-benchmark": _benchmark,
    "clear_cache": _clear_cache,
}
