"""Plays a tree's moves on a board: every line to check it, or the main line to make a `Game` of it."""

from collections.abc import Iterator

from pyengine.go import PASS, Board, Color, Game, Grid, Point, Points, Position, Rules
from pyengine.records.coordinates import points_by_text
from pyengine.records.problems import Warnings
from pyengine.records.properties import STONES
from pyengine.records.terms import Terms, with_setup
from pyengine.records.tree import SgfNode


def end_line(parent: SgfNode, node: SgfNode) -> None:
    """Ends a line before this node. Among siblings it leaves an empty node, or a variation could become the game."""
    node.properties, node.children = {}, []
    if len(parent.children) == 1:
        parent.children = []


def check_play(root: SgfNode, grid: Grid, warnings: Warnings) -> None:
    """Ends each line before a move that cannot be played, and warns of those that can but should not."""
    points = points_by_text(grid)
    suicide_allowed = Rules.parse(root.text("RU") or "japanese").suicide
    pending: list[tuple[SgfNode, SgfNode, Board, str | None, int, bool]] = [(root, root, Board(grid), None, 0, True)]
    while pending:
        parent, node, board, last_mover, moves, on_main_line = pending.pop()
        if mover := node.mover:
            moves += 1
            color, point = Color(mover), points[node.properties[mover][0]]
            stone = grid.bit[point]
            move = (moves, "" if on_main_line else " of a variation", grid.vertices[point])
            if stone & (board.black | board.white):
                warnings.add("Move {}{}, {}, is on an occupied point; the moves before it are kept.", *move)
                end_line(parent, node)
                continue
            if stone & board.ko and mover != last_mover:
                warnings.add("Move {}{}, {}, retakes a ko at once; it is played as recorded.", *move)
            elif point != PASS and not stone & board.playable(color, suicide=suicide_allowed):
                if stone & board.playable(color, suicide=True):
                    warnings.add("Move {}{}, {}, is a suicide; it is played as recorded.", *move)
                else:
                    warnings.add("Move {}{}, {}, is the suicide of a lone stone, and was read as a pass.", *move)
                    node.properties[mover], point = [""], PASS
            board, last_mover = board.play(color, point), mover
        elif not node.properties.keys().isdisjoint(STONES):
            board = _check_setup(node, board, warnings)
        for child in reversed(node.children):
            pending.append((node, child, board, last_mover, moves, on_main_line and child is node.children[0]))


def _setup_sets(node: SgfNode, grid: Grid) -> list[Points]:
    """The points that a node makes black, white and empty."""
    points = points_by_text(grid)
    return [grid.set_of(points[text] for text in node.properties.get(name, ())) for name in STONES]


def _check_setup(node: SgfNode, before: Board, warnings: Warnings) -> Board:
    grid = before.grid
    black, white, empty = _setup_sets(node, grid)
    board = before.edited(black=black, white=white, empty=empty)
    if ((before.black | before.white) & ~empty | black | white) & board.empty:
        warnings.add("Setup stones leave a chain without a liberty; it stays as recorded, but the engine takes it off.")
    return board


def main_line_game(root: SgfNode, grid: Grid, terms: Terms, moves: int) -> Game:
    """The game just before move `moves + 1` of a repaired tree."""
    for played, (game, turn, move) in enumerate(_replay(root, grid, terms, cleanup=True)):
        if played == moves or move is None:
            game.positions[-1] = game.position_for(turn)
            break
    return game


def main_line_turns(root: SgfNode, grid: Grid, terms: Terms) -> Iterator[tuple[Position, Point | None]]:
    """Each move with the position that it found, and lastly the end with None. Two passes start no cleanup phase."""
    for game, turn, move in _replay(root, grid, terms, cleanup=False):
        yield (game.position_for(move[0]), move[1]) if move else (game.position_for(turn), None)


def _replay(
    root: SgfNode, grid: Grid, terms: Terms, *, cleanup: bool
) -> Iterator[tuple[Game, Color, tuple[Color, Point] | None]]:
    """Pauses before each move and at the end, with whose turn it is: by a PL since the last move, else by the next."""

    def game_from(board: Board, first: Color) -> Game:
        return Game(
            (grid.width, grid.height),
            terms.rules,
            setup=board.stones(),
            first=first,
            handicap=terms.handicap,
            captures=board.captures(),
            cleanup=cleanup,
        )

    points = points_by_text(grid)
    game = game_from(Board(grid), terms.first)
    stated_turn = ""
    for node in root.main_line():
        if node.mover:
            mover, point = Color(node.mover), points[node.properties[node.mover][0]]
            if not game.moves:
                game = game_from(game.position.board, mover)
            yield game, Color(stated_turn or mover), (mover, point)
            game.play(mover, grid.vertices[point], tolerant=True)
            stated_turn = ""
            continue
        stated_turn = node.text("PL") or stated_turn
        if not node.properties.keys().isdisjoint(STONES):
            game = game_from(with_setup(game.position.board, node), game.to_play)
    yield game, Color(stated_turn or game.to_play), None
