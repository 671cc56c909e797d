"""Physical GPU time by queue and asker, of which each second counts half as much for every week since.

A card held from a to b adds growth(b) - growth(a), where growth doubles every week from a fixed start. So what has
ended is summed once, and only the unit changes as time passes. All sums are of whole numbers: one that was carried
forward equals one that is made afresh, on any replica.
"""

from collections import defaultdict
from datetime import datetime, timedelta
from math import log

from ledger.core.explanation.line_order import RecentUse, Spender
from ledger.core.model.runs import USER
from ledger.core.model.values import EARLIEST
from ledger.core.state.records import Allocation, GrantRecord
from ledger.core.state.state import State
from projections.read_models.books import SPANS, in_class_since
from projections.read_models.grant_rows import GRANTS, IS_OPEN
from projections.read_models.reading import Reading
from projections.read_models.share_sets import GRANT_ROWS

HALF_LIFE = timedelta(weeks=1)
HALF_LIVES = 20
"""Whole weeks that count, before the present one. What is older would count less than a millionth."""

_CARD, _FIRST_GROWTH = 10**9, 2**40
_COLUMNS = "seq, queue, asked_by, actor, labels, shares, granted_at, bound_seq, ended_at, ended_seq, corrected_seq"
_ADOPTED = f"(bound_seq = seq AND labels ->> '{USER}' IS NOT NULL AND asked_by = actor) IS TRUE"
"""As `_is_adopted`. Only an adoption grants and binds in one event."""
_SINCE_THE_START = f"""
    SELECT found.* FROM {SPANS}, LATERAL (
        SELECT {_COLUMNS} FROM {GRANT_ROWS}
        WHERE generation = %(generation)s AND {in_class_since("%(start)s")} AND granted_at <= %(now)s OFFSET 0
    ) AS found WHERE NOT class {IS_OPEN}"""
_CHANGED = f"""
    SELECT found.* FROM (
        SELECT unnest(%(changed)s::bigint[]) UNION ALL SELECT generate_series(%(before)s::bigint + 1, %(seq)s::bigint)
    ) AS wanted (seq), LATERAL (
        SELECT {_COLUMNS} FROM {GRANT_ROWS} WHERE seq = wanted.seq AND generation + 0 = %(generation)s OFFSET 0
    ) AS found"""


def _growth_in_sql(time: str) -> str:
    weeks = f"date_part('epoch', {time} - %(start)s) / {HALF_LIFE.total_seconds()}::float8"
    return f"(2::float8 ^ greatest({weeks}, 0) * {_FIRST_GROWTH})::bigint"


def _counts_at(seq: str) -> str:
    return f"(ended_seq <= {seq} AND coalesce(corrected_seq > {seq}, true))::int"


_SUMS = f"""
    SELECT queue, coalesce(asked_by, ''), labels ->> '{USER}', {_ADOPTED}, sum(
        (({_counts_at("%(seq)s")} - {_counts_at("%(before)s")}) * ((share -> 'rating' -> 0)::float8 * {_CARD})::bigint)
        * ({_growth_in_sql("ended_at")} - {_growth_in_sql("granted_at")})::numeric
    )
    FROM ({{rows}}) AS grants, jsonb_array_elements(shares) AS share
    WHERE ended_at > %(start)s AND ended_seq <= %(seq)s GROUP BY 1, 2, 3, 4"""


def _is_adopted(one: Allocation, grant: GrantRecord) -> bool:
    """Under a `user` label of the adopter's own writing, which the label of another token's ask is not."""
    return grant.bound_seq == grant.seq and USER in one.ask.labels and grant.granted_by == one.asked_by


class UseTally:
    """It follows one state forward. The ended grants come from the books, and the held ones from that state."""

    def __init__(self) -> None:
        self._start_at(EARLIEST)

    def _start_at(self, start: datetime) -> None:
        self._start, self._seq = start, 0
        self._sums: dict[tuple[Spender, bool], int] = defaultdict(int)
        """Of the ended grants, less the growth at which each held one began. What was adopted is kept apart."""

        self._cards: dict[tuple[Spender, bool], int] = defaultdict(int)
        self._held: dict[int, tuple[Allocation, GrantRecord]] = {}
        self._guesses: set[tuple[int, int | None]] = set()

    async def at(self, reading: Reading, state: State, now: datetime) -> RecentUse:
        """`now` is not before the state's last event."""
        start = now - (now - EARLIEST) % HALF_LIFE - HALF_LIVES * HALF_LIFE
        if start != self._start:
            self._start_at(start)
        if state.seq != self._seq:
            await self._catch_up(reading, state, now)
        growth = self._growth(now)
        spent: dict[bool, dict[Spender, int]] = {False: {}, True: {}}
        for (spender, adopted), amount in self._sums.items():
            spent[adopted][spender] = amount + self._cards.get((spender, adopted), 0) * growth
        return RecentUse(spent[False], HALF_LIFE.total_seconds() / log(2) / growth / _CARD, spent[True])

    def _growth(self, time: datetime) -> int:
        return round(_FIRST_GROWTH * float(2 ** max((time - self._start) / HALF_LIFE, 0)))

    async def _catch_up(self, reading: Reading, state: State, now: datetime) -> None:
        """An older grant's row changes only if it was held and has ended, or was a guess and has been corrected."""
        live = [one for one in state.allocations.values() if one.attempt]
        held = {grant.seq: (one, grant) for one in live if (grant := one.held)}
        guesses = {(seq, one.guesses.corrected_seq) for one in live if one.guesses for seq in one.guesses.seqs}
        changed = (self._held.keys() - held.keys()) | {seq for seq, _ in self._guesses - guesses}
        values = {"start": self._start, "now": now, "before": self._seq, "seq": state.seq, "changed": list(changed)}
        values |= {"generation": reading.generation(GRANTS, at_least=2)}
        rows = await reading.connection.rows(_SUMS.format(rows=_CHANGED if self._seq else _SINCE_THE_START), values)
        for queue, asker, user, adopted, amount in rows:
            self._sums[(queue, asker, user), adopted] += int(amount or 0)
        for these, those, sign in ((self._held, held, -1), (held, self._held, 1)):
            for seq, (one, grant) in these.items():
                if seq not in those or those[seq][0] is not one:
                    self._hold(one, grant, sign)
        self._seq, self._held, self._guesses = state.seq, held, guesses

    def _hold(self, one: Allocation, grant: GrantRecord, sign: int) -> None:
        spender = (one.ask.queue, one.asked_by, one.ask.labels.get(USER)), _is_adopted(one, grant)
        cards = sign * sum(round(rating.physical * _CARD) for rating in grant.ratings)
        self._cards[spender] += cards
        self._sums[spender] -= cards * self._growth(grant.granted_at)
