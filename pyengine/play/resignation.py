"""When to give up.

The allowance for a handicap follows `shouldResign` in KataGo's gtp.cpp.
"""

from collections.abc import Sequence

from pyengine.go import WHITE, Color, Game
from pyengine.play.handicap import black_advantage
from pyengine.play.params import PlayParams
from pyengine.search.analysis import Outlook


def should_resign(game: Game, color: Color, outlooks: Sequence[Outlook], params: PlayParams) -> bool:
    """Whether a player's game is hopeless. `outlooks` are those of this game's searches, the current one last."""
    recent = outlooks[-params.resign_consec_turns :]
    if not params.allow_resignation or len(recent) < params.resign_consec_turns:
        return False
    deficit, least_deficit = -recent[-1].lead_for(color), params.resign_min_score_difference
    return (
        all(2 * outlook.winrate_for(color) - 1 < params.resign_threshold for outlook in recent)
        and len(game.moves) >= int(params.resign_min_moves_per_board_area * game.grid.area)
        and (least_deficit is None or deficit >= least_deficit)
        and not (color is WHITE and _may_yet_catch_up(game, deficit))
    )


def _may_yet_catch_up(game: Game, deficit: float) -> bool:
    """Giving a handicap, White starts out lost, and plans to make it up between 20% and 60% of the board's moves."""
    advantage, area = black_advantage(game), game.grid.area
    if advantage < 1:
        return False
    first, moves = 1 + area // 5, len(game.moves)
    progress = min((moves - first) / max(0.6 * area - first, 1), 1)
    return moves < first or deficit < advantage * (1.15 - progress) + 5
