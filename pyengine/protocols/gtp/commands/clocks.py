"""Time controls, and what is left of them."""

from dataclasses import replace
from math import inf

from pyengine.protocols.gtp.call import Call, color, integer, number
from pyengine.protocols.gtp.framing import GtpError
from pyengine.protocols.gtp.session import Command, GtpSession
from pyengine.search.clock import Clock, TimeControl

_MOST_SECONDS = 1e25
_MOST_COUNT = 1_000_000
_MOST_OVERDRAWN = 10  # seconds; servers are lenient, and report it
_KGS_KINDS = {"none": "", "absolute": "MAIN", "byoyomi": "MAIN PERIOD PERIODS", "canadian": "MAIN PERIOD STONES"}
_KINDS = _KGS_KINDS | {"fischer": "MAIN INCREMENT", "fischer-capped": "MAIN INCREMENT MAIN_CAP MOVE_CAP"}


async def _time_settings(session: GtpSession, call: Call) -> None:
    session.set_clocks(_control("canadian", call.expect(_KINDS["canadian"])))
    await session.warm_up()


async def _time_settings_of_kind(session: GtpSession, call: Call) -> None:
    kinds = _KGS_KINDS if call.name.startswith("kgs-") else _KINDS
    kind = call.args[0].lower() if call.args else ""
    if kind not in kinds:
        raise call.misuse(f"one of {', '.join(kinds)} first")
    del call.args[1 + len(kinds[kind].split()) :]  # KataGo lets clients pad the list, as in "absolute 600 0 0"
    session.set_clocks(_control(kind, call.expect(f"{kind} {kinds[kind]}")[1:]))
    await session.warm_up()


async def _list_time_settings(session: GtpSession, call: Call) -> str:
    return " ".join(_KINDS)


async def _time_left(session: GtpSession, call: Call) -> None:
    args = call.expect("COLOR SECONDS STONES")
    player = color(args[0])
    seconds = number(args[1], "time", -_MOST_OVERDRAWN, _MOST_SECONDS)
    count = integer(args[2], "number of stones", 0, _MOST_COUNT)
    clock = session.clocks.get(player) or Clock.start(TimeControl(max(seconds, 0)))
    if count and not clock.control.periods:
        raise GtpError("Stones are left in a period, but the time control has no overtime")
    session.clocks[player] = clock.showing(seconds, count)


async def _cputime(session: GtpSession, call: Call) -> str:
    return f"{session.seconds_thought:g}"


def _control(kind: str, args: list[str]) -> TimeControl | None:
    if kind == "none":
        return None
    control = TimeControl(_seconds(args[0], "main time"))
    if kind.startswith("fischer"):
        control = replace(control, increment=_seconds(args[1], "increment"))
    if kind == "fischer-capped":
        main_cap, move_cap = (inf if (cap := number(text, "cap")) < 0 else cap for text in args[2:])
        if main_cap < control.main:
            raise GtpError("The cap on main time cannot be less than the main time")
        return replace(control, main_cap=main_cap, move_cap=move_cap)
    if kind in ("byoyomi", "canadian"):
        period, count = _seconds(args[1], "period"), integer(args[2], "count of overtime", 0, _MOST_COUNT)
        if kind == "canadian" and period and not count:  # GTP's way of saying "no limit"
            return None
        if period and count:
            periods, stones = (count, 1) if kind == "byoyomi" else (1, count)
            return replace(control, period=period, periods=periods, stones=stones)
    return control


def _seconds(text: str, what: str) -> float:
    return number(text, what, 0, _MOST_SECONDS)


COMMANDS: dict[str, Command] = {
    "time_settings": _time_settings,
    "kgs-time_settings": _time_settings_of_kind,
    "kata-time_settings": _time_settings_of_kind,
    "kata-list_time_settings": _list_time_settings,
    "time_left": _time_left,
    "cputime": _cputime,
    "gomill-cpu_time": _cputime,
}
