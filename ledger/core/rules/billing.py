"""Setting rates, and closing months."""

from datetime import datetime

from ledger.core.model import events as ev
from ledger.core.model import limits
from ledger.core.model.commands import SetRates
from ledger.core.model.refusals import Invalid, TooLarge, WrongState
from ledger.core.model.statements import CloseStatement, Closings, Statement, following, store_statement
from ledger.core.model.values import rfc3339
from ledger.core.rules.checks import Facts
from ledger.core.state.state import State


def set_rates(state: State, command: SetRates, now: datetime) -> Facts:
    known = state.rates
    if known.currency not in (None, command.currency):
        raise Invalid(f"This cluster's `currency` is {known.currency}, and a cluster has only one.")
    same_moment = next((rate for rate in known.rates if rate.effective_from == command.effective_from), None)
    if same_moment is None and len(known.rates) >= limits.RATES:
        raise TooLarge(f"A cluster has rates from at most {limits.RATES} moments.")
    if same_moment is None or same_moment.per_gpu_hour != command.per_gpu_hour:
        yield ev.RatesSet(command.currency, command.effective_from, dict(sorted(command.per_gpu_hour.items())))


def close_statement(state: State, command: CloseStatement, now: datetime) -> Facts:
    statement, closings = command.statement, state.closings
    require_zone(closings.tz if closings else None, statement.tz)
    if closings and closings.first <= statement.month <= closings.last:
        return
    _require_next(closings, statement.month)
    if min(now, statement.until) < statement.end:
        raise WrongState(f"{statement.month} is not over in {statement.tz} until {rfc3339(statement.end)}.")
    if not (closings.seq if closings else 0) <= statement.seq <= state.seq:
        raise WrongState(f"The books changed while {statement.month} was worked out. Send it again.")
    _require_priced(statement)
    yield store_statement(statement)


def require_zone(closed_in: str | None, tz: str) -> None:
    if closed_in not in (None, tz):
        raise Invalid(f"This cluster closes its months in {closed_in}, so `tz` cannot be {tz}.")


def _require_next(closings: Closings | None, month: str) -> None:
    if closings and month < closings.first:
        raise WrongState(f"{month} is before the first closed month, {closings.first}, and is never billed.")
    if closings and month != following(closings.last):
        raise WrongState(f"Months close in order, and {following(closings.last)} is next.")


def _require_priced(statement: Statement) -> None:
    gaps = dict.fromkeys(f"{one.model or 'devices with no model'} in {one.month}" for one in statement.unpriced)
    if gaps:
        named = ", ".join(list(gaps)[: limits.WARNINGS]) + ", and more" * (len(gaps) > limits.WARNINGS)
        raise WrongState(f"There is time with no rate: {named}. Set rates that cover it, at 0 for what is free.")
