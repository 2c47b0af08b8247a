import re
import time
from pathlib import Path

import pytest

from tests.clients.processes import Gtp

MEGABYTES = 48


@pytest.mark.slow
@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="it reads the memory in use from Linux's /proc")
def test_ten_minutes_of_pondering_stay_under_the_memory_setting(pyengine, model):
    settings = f"defaultBoardSize=9,maxVisits=50,ponderingEnabled=true,maxSearchMemoryMB={MEGABYTES},onnxNumThreads=1"
    with Gtp(pyengine, "gtp", "-model", model, "-override-config", settings) as engine:

        def megabytes(field):
            return (
                int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{engine.process.pid}/status").read_text())[1]) / 1024
            )

        engine.ask("genmove b")
        before = megabytes("VmRSS")
        time.sleep(600)
        grown = megabytes("VmHWM") - before
        visits = int(re.search(r"rootInfo visits (\d+)", engine.ask("kata-search_analyze w rootInfo true"))[1])
    print(f"{visits} visits; memory grew by {grown:.1f} MB")
    assert visits * 2500 > MEGABYTES << 20, "too few visits to have filled the memory"
    assert grown < MEGABYTES
