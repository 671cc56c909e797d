"""The rules of rates and closings that only a race or a long life can reach."""

from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from ledger.core.model import limits
from ledger.core.model.statements import CloseStatement
from ledger.core.rules.decide import decide
from projections.statements.pricing import blank
from tests.support.ledgers import ACTOR, Core, refused


@pytest.mark.parametrize(("tz", "code"), [("UTC", "wrong_state"), ("Asia/Tokyo", "invalid")])
def test_figures_from_before_another_closing_are_not_written(tz, code):
    core = Core()
    march, april = blank("2025-03", "UTC", None, core.now), blank("2025-04", tz, None, core.now)
    decide(core.state, CloseStatement(march), ACTOR, core.now)

    with refused(code):
        decide(core.state, CloseStatement(april), ACTOR, core.now)

    assert decide(core.state, CloseStatement(replace(april, tz="UTC", seq=1)), ACTOR, core.now).events


def test_at_the_most_rates_one_can_still_be_replaced(monkeypatch):
    monkeypatch.setattr(limits, "RATES", 2)
    core = Core()

    def set_from(day, price="1"):
        since = datetime(2025, 3, day, tzinfo=UTC)
        return core.send(
            {"type": "set_rates", "currency": "USD", "effective_from": since, "per_gpu_hour": {"*": price}}
        )

    set_from(1), set_from(2)
    with refused("too_large"):
        set_from(3)
    assert [rate.per_gpu_hour["*"] for rate in set_from(1, "2").result.rates] == ["2", "1"]
