"""A game that was played here, as SGF."""

from collections.abc import Mapping

from pyengine.go import PASS, Game, Rules
from pyengine.records.coordinates import point_text, size_text
from pyengine.records.tree import SgfNode, escape, write_sgf

_RULE_NAMES = ("TrompTaylor", "Japanese", "Chinese", "Chinese-OGS", "AGA", "StoneScoring", "NewZealand")


def game_to_sgf(
    game: Game, result: str | None = None, details: Mapping[str, str] | None = None, remark: str = ""
) -> str:
    """Write a game as SGF.

    It has the properties that KataGo writes, in its order, then `details`. The remark goes with the last move.
    """
    grid, start = game.grid, game.positions[0]

    def point(vertex: str) -> str:
        return "" if (move := grid.parse(vertex)) == PASS else point_text(*grid.column_and_row(move))

    header = {"FF": "4", "GM": "1", "SZ": size_text(grid), "PB": "", "PW": "", "HA": str(start.handicap)}
    header |= {"KM": f"{game.rules.komi:g}", "RU": _rules_text(game.rules)}
    if result:
        header["RE"] = result
    header |= details or {}
    root = node = SgfNode({name: [escape(text)] for name, text in header.items()})
    for color, vertex in game.setup:
        root.properties.setdefault(f"A{color}", []).append(point(vertex))
    for color, vertex in game.moves:
        node = node.append({color.value: [point(vertex)]})
    node.set_text("C", remark)
    return write_sgf(root)


def _rules_text(rules: Rules) -> str:
    for name in _RULE_NAMES:
        if Rules.parse(name).options() == rules.options():
            return name
    text = f"ko{rules.ko}score{rules.scoring}tax{rules.tax}sui{rules.suicide:d}"
    extras = {
        "button": f"{rules.has_button:d}",
        "whb": rules.white_handicap_bonus,
        "fpok": f"{rules.friendly_pass_ok:d}",
    }
    return text + "".join(f"{key}{value}" for key, value in extras.items() if value != "0")
