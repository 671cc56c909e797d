from datetime import UTC, datetime

import pytest

from api.console.columns import chart

DAYS = [datetime(2026, 1, day, tzinfo=UTC) for day in (1, 2)]


@pytest.mark.parametrize(("amount", "levels"), [(1, [0, 1]), (12, [0, 5, 10, 15]), (1.5, [0, 0.5, 1, 1.5])])
def test_a_chart_of_counts_has_no_fractions_on_its_grid(amount, levels):
    assert chart([(DAYS[0], "conflicts", amount)], DAYS).levels == levels
