"""The rules alone, of the revision on the path. Each line of input is a list of commands, and is answered with the
CPU seconds that deciding them took. A refusal ends the process: it is not work done.
"""

import gc
import sys
import time
from datetime import UTC, datetime

import msgspec

import ledger
from ledger.core.model.commands import AnyCommand
from ledger.core.model.values import Actor
from ledger.core.rules.decide import decide
from ledger.core.state.state import State


def main() -> None:
    print(ledger.__file__, flush=True)
    state, actor, decoder = State(), Actor("benchmark"), msgspec.json.Decoder(list[AnyCommand])
    gc.disable()  # A collection would be charged to whichever commands it fell on.
    for line in sys.stdin.buffer:
        commands, now, state.journal = decoder.decode(line), datetime.now(UTC), []
        began = time.process_time()
        for command in commands:
            decide(state, command, actor, now)
        took = time.process_time() - began
        state.forget()
        print(took, flush=True)


if __name__ == "__main__":
    main()
