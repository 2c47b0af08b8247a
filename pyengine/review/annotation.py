"""A record with its review written into it. What an earlier review added is replaced, and all else stays."""

import re
from collections.abc import Sequence

from pyengine.go import PASS, Color, Grid
from pyengine.records import Record
from pyengine.records.coordinates import point_texts
from pyengine.records.problems import MAX_MOVES
from pyengine.records.tree import Node, escape, write_sgf
from pyengine.review import wording
from pyengine.review.course import Course
from pyengine.review.findings import MISTAKE, Findings, Mistake, Move, Turn

_VERSION = "PYRV"  # on the root: the format of the properties below
_STANDING = "PYEV"  # Black's lead, Black's win rate and the visits, after the node's move
_LOSS = "PYLS"  # the points that the node's move lost
_ADDED = "PYAD"  # the node, or the standard property that this names, is the review's
_OPENING, _CLOSING = "== Review ==", "== End of review =="
_REMARK = re.compile(rf"\n{{0,2}}{_OPENING}\n(?:(?!{_OPENING}).)*?\n{_CLOSING}", re.DOTALL)
_WORTH_A_REMARK = 1.5
_BLUNDER = 6


def annotated_sgf(record: Record, findings: Findings) -> str:
    """Raises `ReviewError` if the findings are damaged, or of another game."""
    course = Course(record)
    findings = course.own_findings(findings)
    root = course.root
    _remove_review(root)
    line = list(root.main_line())
    played = [(line[index - 1], node) for index, node in enumerate(line) if node.mover]
    key_mistakes = {mistake["number"]: mistake for mistake in findings["keyMistakes"]}

    root.properties[_VERSION] = ["1"]
    root.properties.setdefault("KM", [f"{findings['komi']:g}"])  # or another program would assume its own
    _add_standing(root, findings["turns"][0])
    _add_remark(root, _overview(findings))
    for number, ((parent, node), move) in enumerate(zip(played, findings["moves"], strict=True), start=1):
        _add_standing(node, findings["turns"][number])
        _add_verdict(node, move, findings["turns"][number], key_mistakes.get(number))
        if (loss := move["loss"]) and loss["points"] >= MISTAKE:
            mistake, color = key_mistakes.get(number), Color(move["color"])
            better = mistake["betterLine"] if mistake else [loss["best"]]
            room = MAX_MOVES - number  # a longer line could not be read again
            _add_line(
                parent, course.grid, color, better[: room + 1], f"Better than {move['move']}, by {wording.cost(loss)}."
            )
            if mistake and node.children:  # after the last move, a line would become part of the game
                _add_line(
                    node, course.grid, color.opponent, mistake["punishment"][:room], f"How to punish {move['move']}."
                )
    return write_sgf(root)


def _overview(findings: Findings) -> list[str]:
    lines = [f"By {wording.depth(findings)}.", *(warning["message"] for warning in findings["warnings"])]
    for color, summary in findings["players"].items():
        total = summary["total"]
        own = sorted((each for each in findings["keyMistakes"] if each["color"] == color), key=lambda m: m["number"])
        mistakes = wording.counted(total["mistakes"], "mistake")
        lines.append(f"{wording.color_name(color)} lost {total['pointsLost']:.0f} points, with {mistakes}.")
        lines += [
            f"  Move {each['number']}, {each['move']}: {wording.cost(each['loss'])}"
            + " (uncertain)" * each["loss"]["uncertain"]
            for each in own
        ]
    return lines


def _add_standing(node: Node, turn: Turn | None) -> None:
    if turn:
        node.properties[_STANDING] = [f"{turn['blackLead']:.1f},{turn['blackWinrate']:.3f},{turn['visits']}"]


def _add_verdict(node: Node, move: Move, turn: Turn | None, mistake: Mistake | None) -> None:
    lines = [f"{wording.standing(turn)}."] if turn else []
    if loss := move["loss"]:
        node.properties[_LOSS] = [f"{loss['points']:.1f}"]
        if loss["points"] >= _WORTH_A_REMARK:
            label = "Key mistake: " if mistake else "Mistake: " if loss["points"] >= MISTAKE else ""
            lines.append(f"{label}{move['move']} lost {wording.cost(loss)}. Better: {loss['best']}.")
            lines += [*(wording.reasons(mistake) if mistake else ()), wording.evidence(loss)]
        # SGF allows a move only one of these judgements.
        if loss["points"] >= MISTAKE and node.properties.keys().isdisjoint(("BM", "DO", "IT", "TE")):
            name, value = ("DO", "") if loss["uncertain"] else ("BM", "2" if loss["points"] >= _BLUNDER else "1")
            node.properties |= {name: [value], _ADDED: [name]}
    if lines:
        _add_remark(node, lines)


def _add_remark(node: Node, lines: Sequence[str]) -> None:
    own = node.properties.get("C", [""])[0]
    remark = escape("\n".join([_OPENING, *lines, _CLOSING]))
    node.properties["C"] = [f"{own}\n\n{remark}" if own else remark]


def _add_line(node: Node, grid: Grid, color: Color, moves: Sequence[str], remark: str) -> None:
    for index, point in enumerate(map(grid.parse, moves)):
        node = node.append({color.value: ["" if point == PASS else point_texts(grid)[point]], _ADDED: [""]})
        color = color.opponent
        if not index:
            _add_remark(node, [remark])


def _remove_review(root: Node) -> None:
    """A line of the review's that the user has since written on or played on from is the user's, as far as that."""
    nodes = [root]
    for node in nodes:
        nodes += node.children
    main_line = set(root.main_line())
    unwanted: set[Node] = set()
    for node in reversed(nodes):
        properties = node.properties
        node.children = [child for child in node.children if child not in unwanted]
        added = properties.pop(_ADDED, [])
        for name in (_VERSION, _STANDING, _LOSS, *{"BM", "DO"}.intersection(added)):
            properties.pop(name, None)
        if _OPENING in properties.get("C", [""])[0]:
            properties["C"] = [_REMARK.sub("", properties["C"][0])]
            if not properties["C"][0]:
                del properties["C"]
        if added == [""] and len(properties) == 1 and not node.children and node not in main_line:
            unwanted.add(node)
