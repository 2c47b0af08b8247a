"""numpy's LAPACK, for which an empty module stands in until other people's Python may need it."""

import sys
from importlib import import_module

_NAME = "numpy.linalg._umath_linalg"


def restore_lapack() -> None:
    """Give `numpy.linalg` the real module, once the extras are unpacked."""
    if not hasattr(sys.modules[_NAME], "inv"):
        del sys.modules[_NAME]
        vars(sys.modules["numpy.linalg._linalg"])["_umath_linalg"] = import_module(_NAME)
