"""Dates as records give them, which may lack the day or the month."""

import re

_PART = r"[-/._年月년월 ]{1,2}"
_DATE = re.compile(
    rf"(?<![0-9])((?:1[0-9]|20)[0-9]{{2}})(?:{_PART}([0-9]{{1,2}})(?:{_PART}([0-9]{{1,2}}))?|([0-9]{{2}})([0-9]{{2}})?)?"
)
_LONGEST_TEXT = 200
_LAST_MONTH_AND_DAY = (12, 31)


def iso_date(text: str) -> str:
    """The first date in a text as "2021-11-03", "2021-11" or "2021"; empty if it has no year.

    A day and a month before the year are left out, since countries differ in their order.
    """
    if not (found := _DATE.search(text[:_LONGEST_TEXT])):
        return ""
    date, *parts = filter(None, found.groups())
    for part, last in zip(map(int, parts), _LAST_MONTH_AND_DAY, strict=False):
        if not 1 <= part <= last:
            break
        date += f"-{part:02}"
    return date
