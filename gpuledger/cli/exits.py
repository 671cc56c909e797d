"""How an error ends a command: a line on stderr, and an exit status that a script can act on."""

from gpuledger.errors import Ambiguous, BadInput
from gpuledger.output import note
from ledger.client.errors import Unreachable
from ledger.core.model.refusals import Invalid, LedgerError, NoLeader, OutcomeUnknown, OutOfReach, Refusal, TooLarge

REFUSED = 1
BAD_INPUT = 2
UNREACHABLE = 3


def exit_code(error: LedgerError) -> int:
    if isinstance(error, BadInput | Invalid | TooLarge):
        return BAD_INPUT
    if isinstance(error, Unreachable | NoLeader | OutcomeUnknown | OutOfReach):
        return UNREACHABLE
    return REFUSED


def report(error: LedgerError) -> None:
    if not isinstance(error, Refusal):
        note(f"error: {error}")
        for candidate in error.candidates if isinstance(error, Ambiguous) else ():
            note(f"  {candidate}")
        return
    note(f"error: {error.detail} ({error.code})")
    for reason in error.reasons:
        if reason.detail != error.detail:
            note(f"  also: {reason.detail} ({reason.code})")
