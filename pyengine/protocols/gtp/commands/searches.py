"""Choosing moves and analysing."""

from dataclasses import replace
from functools import partial
from time import monotonic

from pyengine.play.player import MoveRequest
from pyengine.protocols.gtp.call import Call, color
from pyengine.protocols.gtp.info import InfoStream
from pyengine.protocols.gtp.session import Command, GtpSession
from pyengine.search.driver import Plan, Search
from pyengine.search.params import Limits
from pyengine.search.report import Detail


async def _choose(
    session: GtpSession,
    call: Call,
    *,
    plays: bool,
    streams: bool = False,
    cancellable: bool = False,
    cleans: bool = False,
) -> str:
    stream = InfoStream(session, call) if streams else None
    player = stream.options.color if stream else color(call.expect("COLOR")[0])
    game, clock = session.game, session.clocks.get(player)
    turn = MoveRequest(game, player, session.settings.play, clock, call.started, captures_dead_stones=cleans)
    if stream:
        options = stream.options
        turn = replace(turn, keeps_ownership=options.needs_ownership, restrictions=options.restrictions)
        turn = replace(turn, watch=stream.watch)
    session.may_ponder = False
    deciding = session.player.decide(turn)
    decision = await (call.until_next_line(deciding) if cancellable else deciding)
    prefix = "play " if stream else ""
    if decision is None:
        return f"{prefix}cancelled"

    move = game.grid.vertices[decision.move]
    if decision.search and stream:
        stream.send(decision.search)
    if decision.search and session.settings.report.ogs_chat_to_stderr:
        session.log(_chat(session, decision.search, move))
    seconds = monotonic() - call.started
    session.seconds_thought += seconds
    if decision.resigns:
        return f"{prefix}resign"
    if plays:
        game.play(player, move)
        session.may_ponder = True
        if clock:
            session.clocks[player] = clock.after_move(seconds)
    return prefix + move


async def _analyze(session: GtpSession, call: Call) -> None:
    stream = InfoStream(session, call)
    options = stream.options
    session.may_ponder = False

    async def search_for_ever() -> None:
        engine, game = await session.engine(), await session.game_for_network()
        plan = Plan(session.settings.analysis, options.color, options.needs_ownership, options.restrictions)
        search = engine.new_search(game.position_for(options.color), plan, reuse_tree=True)
        await engine.run(search, Limits(), reports=stream.watch(search), keep_tree=True)

    await call.until_next_line(search_for_ever())


async def _stop(session: GtpSession, call: Call) -> None:
    session.may_ponder = False


def _chat(session: GtpSession, search: Search, move: str) -> str:
    """The line that gtp2ogs posts to a game's Malkovich log."""
    report = session.settings.report
    analysis = search.report(Detail(variation_length=report.analysis_pv_len))
    viewer = report.report_analysis_winrates_as.viewer(analysis.to_play)
    outlook = analysis.outlook
    variation = next((each.variation for each in analysis.candidates if each.move == move), [move])
    return (
        f"MALKOVICH:Visits {analysis.visits} Winrate {outlook.winrate_for(viewer):.2%} "
        f"ScoreLead {outlook.lead_for(viewer):.1f} ScoreStdev {outlook.score_stdev:.1f} PV {' '.join(variation)}"
    )


COMMANDS: dict[str, Command] = {
    "genmove": partial(_choose, plays=True),
    "kgs-genmove_cleanup": partial(_choose, plays=True, cleans=True),
    "genmove_analyze": partial(_choose, plays=True, streams=True),
    "lz-genmove_analyze": partial(_choose, plays=True, streams=True),
    "kata-genmove_analyze": partial(_choose, plays=True, streams=True),
    "kata-search": partial(_choose, plays=False),
    "kata-search_cancellable": partial(_choose, plays=False, cancellable=True),
    "kata-search_analyze": partial(_choose, plays=False, streams=True),
    "kata-search_analyze_cancellable": partial(_choose, plays=False, streams=True, cancellable=True),
    "analyze": _analyze,
    "lz-analyze": _analyze,
    "kata-analyze": _analyze,
    "stop": _stop,
}
