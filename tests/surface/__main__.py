"""Pins what the product has gained. It takes no line away, and writes nothing while the promise is broken."""

import argparse
import sys

from tests.surface import pins
from tests.surface.parts import PARTS

parser = argparse.ArgumentParser(prog=pins.COMMAND, description=__doc__)
parser.add_argument("--afresh", action="store_true", help="forget every pin first: never for what was released")
afresh = parser.parse_args().afresh

pinned = {name: set() if afresh else pins.read(name) for name in PARTS}
verdicts = {name: pins.compare(pinned[name], set(facts())) for name, facts in PARTS.items()}
if breaches := [f"{name}.txt: {verdict.breach}" for name, verdict in verdicts.items() if verdict.breach]:
    sys.exit("\n".join(breaches))
for name, verdict in verdicts.items():
    pins.write(name, {*pinned[name], *verdict.unpinned})
    print(f"{name}.txt: {len(verdict.unpinned)} added")
