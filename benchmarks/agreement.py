"""How far reviews agree with a large network's readings of the same games."""

from collections import Counter

from benchmarks.readings import Reading, true_losses
from pyengine.review.findings import MISTAKE, Findings

_LARGE_LOSS = 6.0  # points
_CONFIRMING_LOSS = 2.0  # a little under a mistake, since the reading is noisy too

# Each measure is the first count over the second.
MEASURES = {
    "lead error, in points": ("lead error", "positions"),
    "large mistakes found": ("large found", "large"),
    "mistakes confirmed": ("confirmed", "named"),
    "key mistakes confirmed": ("key confirmed", "key"),
    "the same better move": ("same move", "key"),
    "losses within their error": ("within error", "moves"),
    "confident mistakes confirmed": ("confident confirmed", "confident"),
}


def tally(findings: Findings, reading: Reading) -> Counter[str]:
    """The counts behind `MEASURES`, for one game. Those of several games add up."""
    if [[move["color"], move["move"]] for move in findings["moves"]] != reading["moves"]:
        raise ValueError("The reading is of another game.")
    counts: Counter[str] = Counter()
    for ours, theirs in zip(findings["turns"], reading["turns"], strict=True):
        counts.update({"positions": 1, "lead error": abs(ours["blackLead"] - theirs["blackLead"])})
    key = {mistake["number"] - 1 for mistake in findings["keyMistakes"]}
    for index, (move, truth) in enumerate(zip(findings["moves"], true_losses(reading), strict=True)):
        if (loss := move["loss"]) is None:  # a handicap stone
            continue
        is_named, is_key_confirmed = loss["points"] >= MISTAKE, index in key and truth >= MISTAKE
        facts = {
            "moves": True,
            "large": truth >= _LARGE_LOSS,
            "large found": truth >= _LARGE_LOSS and is_named,
            "named": is_named,
            "confirmed": is_named and truth >= _CONFIRMING_LOSS,
            "confident": is_named and not loss["uncertain"],
            "confident confirmed": is_named and not loss["uncertain"] and truth >= _CONFIRMING_LOSS,
            "key": index in key,
            "key confirmed": is_key_confirmed,
            "same move": is_key_confirmed and loss["best"] == reading["turns"][index]["best"],
            "within error": abs(loss["points"] - max(truth, 0)) <= loss["error"],
        }
        counts.update(name for name, holds in facts.items() if holds)
    return counts


def figure(counts: Counter[str], measure: str) -> str:
    """A measure as it is printed, with the counts behind a share."""
    part, whole = (counts[name] for name in MEASURES[measure])
    if measure.endswith("points"):
        return f"{part / whole:.2f}"
    return f"{part / whole:.0%} ({part} of {whole})" if whole else "none to count"
