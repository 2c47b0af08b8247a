"""Setting up the board, playing on it and showing it."""

from hashlib import blake2b

from pyengine.go import BLACK, PASS, WHITE, Board, Color, Game, IllegalMove, Point, fixed_handicap
from pyengine.play.handicap import free_handicap
from pyengine.protocols.gtp.call import Call, color, integer, vertex
from pyengine.protocols.gtp.commands.rules import compact_json
from pyengine.protocols.gtp.framing import GtpError
from pyengine.protocols.gtp.session import Command, GtpSession

_MARKS = {BLACK: "X", WHITE: "O", None: "."}
_MOVES_NUMBERED = 3


async def _boardsize(session: GtpSession, call: Call) -> None:
    texts = call.expect("WIDTH [HEIGHT]")
    sides = [integer(text, "board size") for text in (texts if texts[1:] else texts[0].split(":", 1))]
    grid = session.grid(sides[0], sides[-1])
    if grid is not session.game.grid:  # as in KataGo, the same size keeps its stones
        session.new_game(grid, session.game.rules)
        session.reset_clocks()
        await session.warm_up()


async def _clear_board(session: GtpSession, call: Call) -> None:
    session.new_game(session.game.grid, session.game.rules)
    session.reset_clocks()


async def _set_position(session: GtpSession, call: Call) -> None:
    if len(call.args) % 2:
        raise call.misuse("pairs of COLOR VERTEX")
    pairs = zip(call.args[::2], call.args[1::2], strict=True)
    _set_up(session, [(color(player), vertex(text, session.game.grid)) for player, text in pairs], BLACK)


async def _fixed_handicap(session: GtpSession, call: Call) -> str:
    stones = _handicap_asked_for(session, call)
    try:
        points = fixed_handicap(session.game.grid, stones)
    except ValueError as error:
        raise GtpError(f"{error}; try place_free_handicap") from None
    return _give_handicap(session, points)


async def _place_free_handicap(session: GtpSession, call: Call) -> str:
    stones = _handicap_asked_for(session, call)
    engine, game = await session.engine(), await session.game_for_network()
    return _give_handicap(session, await free_handicap(engine, session.question(), game, stones, session.random))


async def _set_free_handicap(session: GtpSession, call: Call) -> None:
    _require_empty(session.game.position.board)
    _give_handicap(session, [vertex(text, session.game.grid) for text in call.args])


async def _play(session: GtpSession, call: Call) -> None:
    player, text = call.expect("COLOR VERTEX")
    game = session.game
    try:
        game.play(color(player), game.grid.vertices[vertex(text, game.grid)], tolerant=True)
    except IllegalMove:
        raise GtpError("illegal move") from None  # clients compare this text
    session.may_ponder = True


async def _undo(session: GtpSession, call: Call) -> None:
    if not session.game.moves:
        raise GtpError("cannot undo")
    session.game.undo()
    session.forget_course()


async def _showboard(session: GtpSession, call: Call) -> str:
    game = session.game
    position, rules, board = game.position, game.rules, game.position.board
    digest = blake2b(f"{game.grid}{board}".encode(), digest_size=16).hexdigest().upper()
    recent = game.moves[len(game.moves) - (len(list(position.history())) - 1) :]  # since a move out of turn
    bonus = rules.white_handicap_bonus.points_for(position.handicap)
    lines = [
        f"MoveNum: {len(recent)} HASH: {digest}",
        *_diagram(game, [move for _, move in recent[-_MOVES_NUMBERED:]]),
        f"Next player: {position.to_play.name.title()}",
        f"Game phase: {position.rules_state.phase}" if position.rules_state.phase else "",
        f"Rules: {compact_json(rules.options() | {'komi': float(rules.komi)})}",
        f"Handicap bonus score: {bonus}" if bonus else "",
        f"B stones captured: {board.lost_black}",
        f"W stones captured: {board.lost_white}",
    ]
    return "\n".join(filter(None, lines))


def _diagram(game: Game, numbered: list[str]) -> list[str]:
    grid, board = game.grid, game.position.board
    lines = ["  " + "".join(f"{name.rstrip('0123456789'):>2}" for name in grid.vertices[: grid.width])]
    for row in range(grid.height):
        line = f"{grid.height - row:>2} "
        for point in range(row * grid.width, (row + 1) * grid.width):
            name = grid.vertices[point]
            line += _MARKS[board.color_at(point)] + (str(numbered.index(name) + 1) if name in numbered else " ")
        lines.append(line.rstrip())
    return lines


def _handicap_asked_for(session: GtpSession, call: Call) -> int:
    stones = integer(call.expect("STONES")[0], "number of handicap stones", 2)
    _require_empty(session.game.position.board)
    return stones


def _require_empty(board: Board) -> None:
    if board.black or board.white:
        raise GtpError("Board is not empty")


def _give_handicap(session: GtpSession, points: list[Point]) -> str:
    _set_up(session, [(BLACK, point) for point in points], WHITE)
    return " ".join(session.game.grid.vertices[point] for point in sorted(points))


def _set_up(session: GtpSession, stones: list[tuple[Color, Point]], first: Color) -> None:
    grid = session.game.grid
    if any(point == PASS for _, point in stones):
        raise GtpError("Illegal stone placements: a stone needs a point, not a pass")
    black, white = (grid.set_of(point for owner, point in stones if owner is player) for player in Color)
    board = Board(grid).edited(black=black, white=white)
    if (board.black | board.white).bit_count() != len(stones):
        raise GtpError("Illegal stone placements: a point is given twice, or a chain has no liberty")
    session.new_game(grid, session.game.rules, [(owner, grid.vertices[point]) for owner, point in stones], first)


COMMANDS: dict[str, Command] = {
    "boardsize": _boardsize,
    "rectangular_boardsize": _boardsize,
    "clear_board": _clear_board,
    "set_position": _set_position,
    "fixed_handicap": _fixed_handicap,
    "place_free_handicap": _place_free_handicap,
    "set_free_handicap": _set_free_handicap,
    "play": _play,
    "undo": _undo,
    "showboard": _showboard,
}
