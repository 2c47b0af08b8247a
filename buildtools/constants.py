"""Exports the constants that the page needs before Python is up. Run it as a module after changing one of them."""

import json

from buildtools.processes import ROOT
from pyengine.go.rules import MAX_KOMI, NAME_BY_LETTERS, NAMED_RULES
from pyengine.records.charsets import USUAL_ENCODINGS
from pyengine.records.terms import HANDICAP_KOMI
from pyengine.review.findings import MISTAKE
from pyengine.search.analysis import SETTLED_OWNERSHIP

EXPORT = ROOT / "web/src/record/constants.json"


def constants() -> dict[str, object]:
    return {
        "maxKomi": MAX_KOMI,
        "handicapKomi": HANDICAP_KOMI,
        "mistakePoints": MISTAKE,
        "settledOwnership": SETTLED_OWNERSHIP,
        "encodings": list(USUAL_ENCODINGS),
        "ruleNames": NAME_BY_LETTERS,
        "rules": {
            name: {"komi": rules.komi, "ko": rules.ko, "suicide": rules.suicide, "hasButton": rules.has_button}
            for name, rules in NAMED_RULES.items()
        },
    }


if __name__ == "__main__":
    EXPORT.write_text(json.dumps(constants(), indent=2) + "\n", encoding="utf-8")
