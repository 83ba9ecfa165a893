import pytest

from tests.seeker.labelled_solutions import label_all


@pytest.mark.slow
@pytest.mark.solver
@pytest.mark.timeout(3600)
async def test_bad_solutions_are_rejected_and_good_ones_accepted(public_data, tmp_path):
    rows = await label_all(public_data, tmp_path)
    bad = [row for row in rows if abs(row.error) > 0.10]
    good = [row for row in rows if abs(row.error) <= 0.05]
    assert len(rows) >= 20 and len(bad) >= 5 and len(good) >= 5
    assert [row for row in bad if row.verdict == "acceptable"] == []
    assert sum(row.verdict == "acceptable" for row in good) >= 0.9 * len(good), good
