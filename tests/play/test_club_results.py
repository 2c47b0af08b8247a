"""Our count against the server's, on club games."""

import asyncio
from pathlib import Path

import pytest

from benchmarks.counting import results

CLUB = Path(__file__).parents[3] / "shared" / "records" / "club"


@pytest.mark.slow
@pytest.mark.skipif(not CLUB.is_dir(), reason=f"other people's records are not in {CLUB}")
def test_most_club_games_get_the_servers_result(net_path):
    async def agreements():
        return [stated == ours async for _, stated, ours in results(str(net_path("b6c96")), CLUB)]

    agreed = asyncio.run(agreements())
    assert sum(agreed) >= 0.75 * len(agreed) > 0
