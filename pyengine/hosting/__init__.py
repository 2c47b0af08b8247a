"""The static site, for `pyengine serve` and `pyengine site`. CPython only."""
