import json

from buildtools.constants import EXPORT, constants


def test_the_pages_constants_are_pythons():
    assert json.loads(EXPORT.read_text(encoding="utf-8")) == constants(), "Run: python -m buildtools.constants"
