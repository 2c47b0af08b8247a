"""The rules and the komi."""

import json
from dataclasses import replace

from pyengine.go import NAMED_RULES, Rules
from pyengine.go.rules import MAX_KOMI
from pyengine.protocols.gtp.call import Call, number
from pyengine.protocols.gtp.framing import GtpError
from pyengine.protocols.gtp.session import Command, GtpSession

_KGS_RULES = {"chinese": "chinese-kgs", "aga": "aga", "japanese": "japanese", "new_zealand": "new-zealand"}


def compact_json(value: object) -> str:
    """JSON on one line, with no spaces, as KataGo prints it."""
    return json.dumps(value, separators=(",", ":"), sort_keys=True)


async def _komi(session: GtpSession, call: Call) -> None:
    komi = number(call.expect("KOMI")[0], "komi")
    if abs(komi) > MAX_KOMI:
        raise GtpError("unacceptable komi")  # clients compare this text
    if komi * 2 % 1:
        raise GtpError("komi must be an integer or half-integer")
    session.change_rules(replace(session.game.rules, komi=komi))


async def _get_komi(session: GtpSession, call: Call) -> str:
    return f"{session.game.rules.komi:g}"


async def _get_rules(session: GtpSession, call: Call) -> str:
    call.expect("")
    return compact_json(session.game.rules.options())


async def _set_rules(session: GtpSession, call: Call) -> None:
    text = " ".join(call.args)
    if "komi" in text:
        raise GtpError("The rules cannot include a komi; use the komi command")
    _change_all_but_komi(session, Rules.parse(text))


async def _set_rule(session: GtpSession, call: Call) -> None:
    key, value = call.expect("RULE VALUE")
    if key == "komi":
        raise GtpError("Komi is not a rule; use the komi command")
    session.change_rules(session.game.rules.with_option(key, value))


async def _kgs_rules(session: GtpSession, call: Call) -> None:
    name = call.args[0].lower() if call.args else ""  # kgsGtp reserves further arguments
    if name not in _KGS_RULES:
        raise call.misuse(f"one of {', '.join(_KGS_RULES)}")
    _change_all_but_komi(session, NAMED_RULES[_KGS_RULES[name]])


def _change_all_but_komi(session: GtpSession, rules: Rules) -> None:
    session.change_rules(replace(rules, komi=session.game.rules.komi))


COMMANDS: dict[str, Command] = {
    "komi": _komi,
    "get_komi": _get_komi,
    "kata-get-rules": _get_rules,
    "kata-set-rules": _set_rules,
    "kata-set-rule": _set_rule,
    "kgs-rules": _kgs_rules,
}
