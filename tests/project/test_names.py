"""One name means one thing."""

import ast
from collections import Counter

from buildtools.processes import ROOT


def test_no_two_classes_of_the_package_share_a_name():
    trees = [ast.parse(path.read_bytes()) for path in (ROOT / "pyengine").rglob("*.py")]
    names = Counter(node.name.lstrip("_") for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert len(names) > 200
    assert [name for name, count in names.items() if count > 1] == []
