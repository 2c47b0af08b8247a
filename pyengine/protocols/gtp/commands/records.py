"""Games from and to files: the only commands that touch any."""

from pathlib import Path

from pyengine.protocols.gtp.call import Call, integer, is_number
from pyengine.protocols.gtp.commands.scoring import final_score
from pyengine.protocols.gtp.framing import GtpError
from pyengine.protocols.gtp.session import Command, GtpSession
from pyengine.records import RecordError, load_records
from pyengine.records.writer import game_to_sgf
from pyengine.system.atomic import write_whole


async def _loadsgf(session: GtpSession, call: Call) -> None:
    """The position before the move with that number. GTP has no quoting, so a name may span several arguments."""
    words, moves = call.args, None
    if not words:
        raise call.misuse("FILE [MOVE]")
    if words[1:] and is_number(words[-1]):
        words, moves = words[:-1], integer(words[-1], "move number", 1) - 1
    path = Path(" ".join(words))
    try:
        if not path.is_file():  # reading a pipe could wait for ever
            raise GtpError(f"Could not load sgf: there is no file {path}")
        record = load_records(path)[0]
    except (RecordError, OSError) as error:
        raise GtpError(f"Could not load sgf: {error}") from None
    grid = session.grid(*record.size)
    game = record.game(moves, default_rules=session.game.rules)
    start = game.positions[0]
    is_switched_off = (
        record.terms.handicap_moves and not session.start.assume_multiple_starting_black_moves_are_handicap
    )
    handicap = start.handicap if start.handicap and not is_switched_off else None
    session.new_game(
        grid, game.rules, game.setup, start.to_play, game.moves, handicap=handicap, captures=start.board.captures()
    )
    session.game.positions[-1] = session.game.position_for(game.to_play)
    for warning in record.warnings:
        session.log(f"Warning: {path.name}: {warning}")
    await session.warm_up()


async def _printsgf(session: GtpSession, call: Call) -> str | None:
    game = session.game
    result = None
    if game.is_over:
        result = "Void" if game.result == "Void" else await final_score(session, call)
    sgf = game_to_sgf(game, result)
    name = " ".join(call.args)
    if name in ("", "-"):
        return sgf.replace("\n", "")
    try:
        write_whole(Path(name), sgf)
    except OSError as error:
        raise GtpError(f"Could not open or write to file: {name} ({error.strerror})") from None
    return None


COMMANDS: dict[str, Command] = {"loadsgf": _loadsgf, "printsgf": _printsgf}
