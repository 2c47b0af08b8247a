"""Findings in English, for the annotated record and the report."""

from pyengine.go import Color
from pyengine.go.game import describe_margin
from pyengine.review.findings import Area, Findings, GroupChange, KeyMistake, Loss, Phase, ReviewedTurn, Theme

PHASE_NAMES: dict[Phase, str] = {"opening": "Opening", "middle": "Middle game", "endgame": "Endgame"}
THEME_NAMES: dict[Theme, str] = {
    "own-group": "Own stones left in danger",
    "their-group": "The opponent's stones got off",
    "elsewhere": "The bigger move was elsewhere",
    "local": "The right area, but the wrong point",
    "pass": "Passing at the wrong time",
}
_MOST_GROUPS = 2


def color_name(color: str) -> str:
    """ "Black" or "White"."""
    return Color(color).name.title()


def counted(count: float, noun: str) -> str:
    """A number with its noun, in the singular or the plural."""
    return f"{count:,.10g} {noun}{'' if count == 1 else 's'}"


def lead(black_lead: float) -> str:
    """Who leads, and by how much."""
    return describe_margin(-black_lead) if round(black_lead, 1) else "Even"


def standing(turn: ReviewedTurn) -> str:
    """A position's lead and win rate."""
    return f"{lead(turn['blackLead'])}, Black wins {turn['blackWinrate']:.0%}"


def depth(findings: Findings) -> str:
    """How deep a review has looked."""
    unfinished = "" if findings["done"] else ", unfinished"
    return f"{findings['model']}, {counted(findings['visitsPerMove'], 'visit')} a move on average{unfinished}"


def trust(findings: Findings) -> str:
    """How far a review can be trusted."""
    if findings.get("trust") == "partly-checked":
        checked = sum(bool(turn and turn.get("model") == findings["model"]) for turn in findings["turns"])
        return f"A strong network has checked {checked} of the {len(findings['turns'])} positions."
    is_checked = findings.get("trust") == "checked"
    return "A strong network has checked every position." if is_checked else "It is a quick look, by a small network."


def cost(loss: Loss) -> str:
    """What a move lost."""
    winrate = f" and {loss['winrate']:.0%} of the win rate" if loss["winrate"] >= 0.01 else ""
    return f"{loss['points']:.1f} points{winrate}"


def evidence(loss: Loss) -> str:
    """How far a loss can be trusted."""
    facts = f"{counted(loss['visits'], 'visit')}, give or take {loss['error']:.1f} points"
    sureness = f"Uncertain: {facts}." if loss["uncertain"] else f"From {facts}."
    return sureness if loss.get("checked") else f"A quick look. {sureness}"


def reasons(mistake: KeyMistake, findings: Findings) -> list[str]:
    """Sentences on why the move was bad, and how hard the better one is to find."""
    sentences = []
    best, answer = mistake["loss"]["best"], mistake["punishment"][:1]
    if answer and answer != ["pass"]:
        opponent = color_name(Color(mistake["color"]).opponent)
        takes_it = answer == [best]
        sentences.append(f"{opponent} can take that point." if takes_it else f"{opponent} can answer at {answer[0]}.")
    if mistake.get("indirect"):
        sentences.append("The difference shows in the play that follows, away from both moves.")
    if shift := mistake["ownership"]:
        if shift["area"]:
            offset = ", though some are won back elsewhere" * (shift["points"] > mistake["loss"]["points"] + 2)
            points = round(shift["points"])
            verb = "goes" if points == 1 else "go"
            sentences.append(f"About {counted(points, 'point')} {verb} {_place(shift['area'])}{offset}.")
        else:
            sentences.append("The loss is spread over the board.")
        sentences += [_fate(group) for group in shift["groups"][:_MOST_GROUPS]]
    player, missed = color_name(mistake["color"]), [mistake["number"], *mistake["repeats"]]
    if mistake["number"] == findings.get("losingMove"):
        sentences.append(f"After this, {player} was never back in the game.")
    if missed[1:]:
        times = f"{len(missed)} times" if missed[2:] else "twice"
        sentences.append(
            f"The matter stayed open from move {min(missed)} to {max(missed)}, and {player} missed it {times}."
        )
    if odds := mistake["human"]:
        found, played = _chance(odds["best"]), _chance(odds["played"])
        sentences.append(
            f"A {odds['rank']} player finds {best} {found} of the time, and plays as in the game {played}."
        )
    return sentences


def _place(area: Area) -> str:
    if area == "center":
        return "in the centre"
    return f"in the {area.replace('-', ' ')} corner" if "-" in area else f"on the {area} side"


def _fate(group: GroupChange) -> str:
    stones = group["stones"]
    subject = (
        f"{len(stones)} stones around {stones[len(stones) // 2]} are" if stones[1:] else f"stone at {stones[0]} is"
    )
    return f"{color_name(group['color'])}'s {subject} {group['after']} instead of {group['before']}."


def _chance(share: float) -> str:
    return "under 1%" if share < 0.01 else f"{share:.0%}"
