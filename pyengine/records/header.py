"""Repairs to what a game says about itself: board size, rules, komi and handicap."""

import re
from itertools import takewhile

from pyengine.go import WHITE, Grid, Rules, RulesError, fixed_handicap, rules_name
from pyengine.records.coordinates import point_texts, read_size, size_text
from pyengine.records.komi import komi_text, read_komi
from pyengine.records.problems import RecordError, Warnings, quote
from pyengine.records.properties import GAME_INFO, SETUP, STONES
from pyengine.records.terms import FULL_KOMI, HANDICAP_KOMI, read_handicap, stated_handicap
from pyengine.records.tree import SgfNode

_RULES_IN_WORDS = {
    "aga-button": r"aga.*button",
    "stone-scoring": r"\b(old|ancient)\W*chin|chin\w*\W*(old|ancient)\b|stone\W*scor|group\W*tax|[还還]棋[头頭]|明清",
    "chinese-ogs": r"chin.*ogs",
    "chinese-kgs": r"chin.*kgs",
    "tromp-taylor": r"tromp|\btt\b",
    "new-zealand": r"zealand|\bnz\b",
    "ing": r"\bing\b|\bgoe\b|[应應応]氏|응씨",
    "aga": r"\baga\b|americ|french|fran[cç]ais|美[国國]",
    "bga": r"\bbga\b|british",
    "korean": r"korea|\bko?r\b|[韩韓][国國]|한국",
    "japanese": r"jap[ao]n|\bjpn?\b|nihon|territory|日本|日[韩韓式]|[数數]目|일본|япон",
    "chinese": r"chin[aeo]|\bch?n\b|\barea\b|中[国國]|[数數]子|중국|китай",
}
_COMPACT_RULES_KEY = re.compile("KOMI|KO|SCORING|SCORE|TAX|SUI|BUTTON|WHB|FPOK")
_LONGEST_RULES = 300

# Sina, Cyberoro and the Nihon Ki-in have names of their own. In SGF, KO and TE annotate moves and never head a game.
_DIALECT = {"KO": "KM", "HD": "HA", "RD": "DT", "TE": "EV"}


def repair_header(root: SgfNode, warnings: Warnings) -> Grid:
    """Leaves the root as FF[4] in UTF-8, with a size, and with rules, komi and handicap that can be taken as given."""
    _gather_game_info(root, warnings)
    if root.text("GM").lower() not in ("", "1", "01", "go"):
        raise RecordError(f"this is not a game of Go: its GM is {quote(root.text('GM'))}, not 1")
    grid = read_size(root.text("SZ"))
    standard = {"GM": ["1"], "FF": ["4"], "CA": ["UTF-8"], "SZ": [size_text(grid)]}
    root.properties = standard | {name: values for name, values in root.properties.items() if name not in standard}
    _repair_rules(root, warnings)
    _repair_handicap_count(root, warnings)
    _repair_komi(root, warnings)
    return grid


def _before_first_move(root: SgfNode) -> list[SgfNode]:
    """The nodes after the root that every line of play goes through before any move."""
    nodes = []
    node = root
    while not node.mover and len(node.children) == 1 and not (node := node.children[0]).mover:
        nodes.append(node)
    return nodes


def _lacks(root: SgfNode, name: str) -> bool:
    """A value that was set aside counts, or a second reading would fill its place."""
    return name not in root.properties and "X" + name not in root.properties


def _gather_game_info(root: SgfNode, warnings: Warnings) -> None:
    for node in _before_first_move(root):
        for name in [name for name in node.properties if name in GAME_INFO and _lacks(root, name)]:
            root.properties[name] = node.properties.pop(name)
            warnings.add("{} was moved from a later node to the first.", name)
    for theirs, name in _DIALECT.items():
        is_annotation = theirs == "TE" and root.text(theirs) in ("1", "2")
        if root.text(theirs) and not is_annotation and _lacks(root, name):
            root.properties[name] = root.properties[theirs][:1]
            warnings.add("The non-standard property {} was read as {}.", theirs, "the komi" if name == "KM" else name)


def _repair_rules(root: SgfNode, warnings: Warnings) -> None:
    written = root.text("RU")
    text = written[:_LONGEST_RULES]
    name = rules_name(text)
    if name or not text:
        root.set_text("RU", name or "")
        return
    for options in (text, _COMPACT_RULES_KEY.sub(lambda key: key[0].lower(), text.upper())):
        if _are_rules(options):
            root.set_text("RU", options)
            return
    words = text.lower().replace("_", " ")
    if name := next((name for name, pattern in _RULES_IN_WORDS.items() if re.search(pattern, words)), None):
        root.set_text("RU", name)
        warnings.add("The rules {} were read as {}.", quote(written), name)
    else:
        warnings.add("The rules {} are unknown; the text is kept in {}.", quote(written), root.set_aside("RU"))


def _are_rules(text: str) -> bool:
    try:
        Rules.parse(text)
    except RulesError:
        return False
    return True


def _repair_handicap_count(root: SgfNode, warnings: Warnings) -> None:
    text = root.text("HA")
    if not text:
        root.set_text("HA", "")
    elif found := re.fullmatch(r"\D{0,20}(\d{1,3})(?:[.,]0*)?\D*", text):
        root.set_text("HA", str(int(found[1])))
        if not text.isdecimal():
            warnings.add("The handicap {} was read as {}.", quote(text), root.text("HA"))
    else:
        warnings.add("The handicap {} is not a number; the text is kept in {}.", quote(text), root.set_aside("HA"))


def _repair_komi(root: SgfNode, warnings: Warnings) -> None:
    text = root.text("KM")
    if not text:
        root.set_text("KM", "")
        return
    fox = _written_by_fox(root)
    chinese = root.text("RU").startswith("chinese")
    komi = read_komi(text, fox=fox, chinese=chinese, handicap=stated_handicap(root) > 0)
    if komi is None:
        warnings.add("The komi {} cannot be read; the text is kept in {}.", quote(text), root.set_aside("KM"))
        return
    if not (re.fullmatch(r"[-+]?[0-9]*\.?[0-9]+", text[:40]) and float(text[:40]) == komi):
        warnings.add("The komi {} was read as {:g} points.", quote(text), komi)
    root.set_text("KM", komi_text(komi))


def repair_fox_komi(root: SgfNode, grid: Grid, warnings: Warnings) -> None:
    """Correct the komi of a game from the Fox server.

    Fox writes a komi of 0 in some even games, and an even game's header over a handicap that Black plays out.
    """
    if not _written_by_fox(root) or stated_handicap(root) or not root.text("KM"):
        return
    komi = float(root.text("KM"))
    handicap, handicap_moves = read_handicap(root, grid, is_even=True)
    if handicap_moves:
        root.set_text("HA", str(handicap))
        warnings.add("Fox states no handicap, but Black starts with {} moves; they were read as one.", handicap)
        if komi >= FULL_KOMI:
            root.set_text("KM", komi_text(HANDICAP_KOMI))
            warnings.add("A komi of {:g} is an even game's; with the handicap, {} was assumed.", komi, HANDICAP_KOMI)
    elif komi == 0 and not any(map(_has_stones, (root, *_before_first_move(root)))):
        komi = Rules.parse(root.text("RU") or "japanese").komi
        root.set_text("KM", komi_text(komi))
        warnings.add("Fox writes a komi of 0 for an even game; the usual {:g} was assumed.", komi)


def _written_by_fox(root: SgfNode) -> bool:
    """Its older files name only GNU Go, but differ from GNU Go's own by an empty game name."""
    program = root.text("AP").lower()
    return "foxwq" in program or ("gnu go:3.8" in program and root.properties.get("GN") == [""])


def _has_stones(node: SgfNode) -> bool:
    return any(name in node.properties for name in STONES)


def gather_starting_stones(root: SgfNode, warnings: Warnings) -> None:
    """Moves a starting position into the root, where simple programs look for it."""
    if _has_stones(root) or not (node := next(filter(_has_stones, _before_first_move(root)), None)):
        return
    root.properties |= {name: node.properties.pop(name) for name in SETUP if name in node.properties}
    warnings.add("The handicap or setup stones were moved from a later node to the first.")
    if not node.properties and root.children == [node]:
        root.children = node.children


def place_handicap(root: SgfNode, grid: Grid, warnings: Warnings) -> None:
    """Adds the stones that a handicap count implies, unless the game places or plays stones of its own for it."""
    stones = stated_handicap(root)
    opening = list(takewhile(lambda node: not node.mover, root.main_line()))
    first = opening[-1].children[0].mover if opening and opening[-1].children else root.text("PL") or WHITE
    if stones < 2 or any(map(_has_stones, opening)) or first != WHITE:
        return
    try:
        points = fixed_handicap(grid, stones)
    except ValueError:
        warnings.add("The handicap of {} has no stones, and no usual pattern on {}; none were placed.", stones, grid)
        return
    root.properties["AB"] = [point_texts(grid)[point] for point in points]
    warnings.add("The file gives a handicap of {} but no stones; they were put on the star points.", stones)
