import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyengine.inference.bridge.planning import default_threads, memory_share, plan_workers, weight_budget

MB, GB = 2**20, 2**30
SMALL = {"tuned": 16 * MB, "plain": 4 * MB}
LARGEST = {"tuned": 1100 * MB, "plain": 280 * MB}


@pytest.mark.parametrize(
    ("weights", "memory", "has_threads", "workers", "threads", "form"),
    [
        (SMALL, 8 * GB, False, 8, 1, "tuned"),
        (SMALL, 8 * GB, True, 8, 1, "tuned"),
        (LARGEST, 8 * GB, True, 1, 8, "tuned"),
        (LARGEST, 8 * GB, False, 5, 1, "plain"),
        (LARGEST, 4 * GB, True, 2, 4, "plain"),
        (LARGEST, 2 * GB, False, 1, 1, "plain"),
    ],
)
def test_eight_cores_are_shared_out(weights, memory, has_threads, workers, threads, form):
    plan = plan_workers(8, share=memory_share(memory), has_threads=has_threads, weights=weights)
    assert (plan.workers, plan.threads) == (workers, threads)
    assert (
        next(each for each, size in weights.items() if size <= weight_budget(memory_share(memory), plan.workers))
        == form
    )


@given(st.integers(1, 64), st.sampled_from([1, 2, 4, 8, 32]), st.booleans(), st.integers(1, 2000))
def test_a_plan_obeys_threads_and_stays_within_memory(threads, gigabytes, has_threads, megabytes):
    weights = {"tuned": 4 * megabytes * MB, "plain": megabytes * MB}
    plan = plan_workers(threads, share=memory_share(gigabytes * GB), has_threads=has_threads, weights=weights)
    assert plan.workers * plan.threads == threads if has_threads else plan.threads == 1 <= plan.workers <= threads
    assert 0 < plan.workers * weight_budget(memory_share(gigabytes * GB), plan.workers) <= gigabytes * GB / 2
    assert plan.workers == 1 or weights["plain"] <= weight_budget(memory_share(gigabytes * GB), plan.workers)


def test_the_search_gets_a_core_of_its_own_only_where_there_are_many():
    assert [default_threads(cores) for cores in (1, 2, 4, 8, 64)] == [1, 2, 4, 7, 16]
