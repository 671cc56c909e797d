from datetime import UTC, datetime

import pytest

from gpuledger.cli.times import moment, period, zone
from gpuledger.errors import BadInput

NOW = datetime(2026, 3, 29, 3, 30, tzinfo=UTC)  # a Sunday, soon after Berlin's clocks went forward
BERLIN = zone("Europe/Berlin")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("now", "2026-03-29T03:30Z"),
        ("4h ago", "2026-03-28T23:30Z"),
        ("1h30m ago", "2026-03-29T02:00Z"),
        (" 1.5  Days ago", "2026-03-27T15:30Z"),
        ("2 weeks 10 seconds ago", "2026-03-15T03:29:50Z"),
        ("4:15", "2026-03-29T02:15Z"),
        ("today", "2026-03-28T23:00Z"),
        ("yesterday 09:00", "2026-03-28T08:00Z"),
        ("Tuesday 09:00:30", "2026-03-24T08:00:30Z"),
        ("sunday", "2026-03-28T23:00Z"),
        ("last month", "2026-01-31T23:00Z"),
        ("2026-03-01", "2026-02-28T23:00Z"),
        ("2026-03-01 09:00", "2026-03-01T08:00Z"),
        ("2026-03-01 09:00 UTC", "2026-03-01T09:00Z"),
        ("2026-03-01 09:00 Asia/Kolkata", "2026-03-01T03:30Z"),
        ("2026-03-01 09:00 -05:00", "2026-03-01T14:00Z"),
        ("2026-03-01t09:00:00.000001z", "2026-03-01T09:00:00.000001Z"),
    ],
)
def test_times_are_read_as_people_type_them(text, meant):
    assert moment("--at", text, BERLIN, NOW) == datetime.fromisoformat(meant)


@pytest.mark.parametrize(
    "text",
    ["", "2h", "3 months ago", "03/01/2026", "25:00", "someday", "1969-12-31", "9" * 400 + "d ago", "1700000000"],
)
def test_what_is_no_time_is_refused_with_examples(text):
    with pytest.raises(BadInput, match=r"--at is .* `2h ago`"):
        moment("--at", text, BERLIN, NOW)


@pytest.mark.parametrize("text", ["2026-03-29 02:30", "2026-10-25 02:30"])
def test_a_time_that_the_clocks_skip_or_repeat_needs_its_offset(text):
    with pytest.raises(BadInput, match=r"02:30:00\+0[12]:00 or"):
        moment("--at", text, BERLIN, NOW)


@pytest.mark.parametrize("name", ["Mars/Olympus", "../etc", "", "Europe"])
def test_an_unknown_zone_is_refused(name):
    with pytest.raises(BadInput, match="no time zone"):
        zone(name)


@pytest.mark.parametrize(
    ("text", "hours"), [("today", 23), ("tuesday", 24), ("2026-10-25", 25), ("2024-02", 29 * 24), ("2025", 365 * 24)]
)
def test_a_period_is_as_long_as_the_zone_makes_it(text, hours):
    start, end = period("--during", text, BERLIN, NOW)

    assert (start, (end - start).total_seconds()) == (moment("--at", text, BERLIN, NOW), hours * 3600)
