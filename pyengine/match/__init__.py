"""Two GTP engines play each other, with our rules as the referee. CPython only."""
