import pytest

from tests.support.soak import Soak


async def test_a_short_soak_loses_mixes_and_repeats_nothing(fresh_home, tmp_path):
    figures = await Soak(tmp_path, clients=16, queries=200, upstream_kills=2, server_kills=1).run(
        300
    )

    assert not any(figures["faults"].values()), figures
    assert figures["statuses"]["done"] >= 100


@pytest.mark.slow
async def test_the_full_soak_also_holds_memory_flat(fresh_home, tmp_path):
    figures = await Soak(tmp_path, clients=32, queries=2000, upstream_kills=4, server_kills=2).run(
        550
    )
    print(figures)

    assert not any(figures["faults"].values()), figures
    assert figures["memory_mb"][-1] <= 1.05 * figures["memory_mb"][0]
