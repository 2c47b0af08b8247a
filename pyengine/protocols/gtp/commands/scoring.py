"""The end of a game."""

from pyengine.go.game import describe_margin
from pyengine.protocols.gtp.call import Call
from pyengine.protocols.gtp.session import Command, GtpSession


async def final_score(session: GtpSession, call: Call) -> str:
    """The game's result, as SGF writes it."""
    referee = await session.referee()
    return describe_margin(await referee.white_margin(await session.game_for_network()))


async def _final_status_list(session: GtpSession, call: Call) -> str:
    if call.args not in (["alive"], ["seki"], ["dead"]):
        raise call.misuse("alive, seki or dead")
    if call.args == ["seki"]:  # as in KataGo, stones in seki are listed as alive
        return ""
    referee, position = await session.referee(), (await session.game_for_network()).position
    board, dead = position.board, await referee.dead_stones(position)
    stones = dead if call.args == ["dead"] else (board.black | board.white) ^ dead
    return " ".join(board.grid.vertices[point] for point in board.grid.points_in(stones))


COMMANDS: dict[str, Command] = {"final_score": final_score, "final_status_list": _final_status_list}
