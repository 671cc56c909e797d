"""Changing a log behind the ledger's back, as lines of an export and as rows of a database."""

import json
import random
from contextlib import contextmanager
from hashlib import sha256

import psycopg

from ledger.core.model.refusals import Refusal
from ledger.log.chain import FORMAT, export_line
from tests.support.command_generator import KINDS, CommandGenerator, opening
from tests.support.ledgers import Core, lines
from tests.support.recount import Recount


def random_log(seed, commands=400, format=FORMAT):
    """The bare rules after random commands of every kind, less those that need a later format."""
    chance, core, recount = random.Random(seed), Core(), Recount()
    generator, seen = CommandGenerator(chance, recount), []
    for step in [*opening(chance), *chance.choices(KINDS, k=commands)]:
        command = generator.command(step) if isinstance(step, str) else step
        try:
            if format == FORMAT or core.format_for(command) <= format:
                core.send(command)
        except Refusal:
            continue
        seen += lines(core.stored[len(seen) :])
        recount.read(seen)
    return core


def export_of(stored):
    return b"".join(export_line(*event) + b"\n" for event in stored)


def edited(body, **changes):
    """`data` is merged into the event's."""
    event = json.loads(body)
    changes["data"] = event["data"] | changes.get("data", {})
    return json.dumps(event | changes, separators=(",", ":"), ensure_ascii=False).encode()


def rechained(bodies):
    """A forger's best work: every position and hash is made to fit."""
    hash, stored = bytes(32), []
    for seq, body in enumerate(bodies, 1):
        body = body if body.startswith(b'{"seq":%d,' % seq) else edited(body, seq=seq)
        hash = sha256(hash + body).digest()
        stored.append((hash, body))
    return stored


def tamperings(stored, seq):
    """Each kind at this position: the changed log, and the `seq` that an audit against the true head must name."""
    before, (hash, body), after = stored[: seq - 1], stored[seq - 1], stored[seq:]
    other = edited(body, actor="someone-else")
    return {
        "edited": ([*before, (hash, other), *after], seq),
        "removed": ([*before, *after], seq),
        "reordered": ([*before, after[0], (hash, body), *after[1:]], seq),
        "added": ([*before, (sha256(other).digest(), other), (hash, body), *after], seq),
        "cut short": (before, seq),
        "rewritten": (rechained([*(one for _, one in before), other, *(one for _, one in after)]), len(stored)),
    }


ROW = "cluster = (SELECT id FROM gpuledger.clusters WHERE name = %(cluster)s)"
ROW_TAMPERINGS = {
    "edited": f"""UPDATE gpuledger.events SET body = replace(body::text, '"actor":"', '"actor":"x')::json,
                      packed = overlay(packed PLACING 'xyz' FROM length(packed) / 2)
                  WHERE {ROW} AND seq = %(seq)s""",
    "removed": f"DELETE FROM gpuledger.events WHERE {ROW} AND seq = %(seq)s",
    "reordered": f"""UPDATE gpuledger.events AS e SET hash = o.hash, body = o.body, packed = o.packed
                     FROM gpuledger.events AS o
                     WHERE e.{ROW} AND o.cluster = e.cluster
                       AND e.seq IN (%(seq)s, %(seq)s + 1) AND o.seq = 2 * %(seq)s + 1 - e.seq""",
    "refiled": f"UPDATE gpuledger.events SET subject = 'other' WHERE {ROW} AND seq = %(seq)s",
    "disowned": f"UPDATE gpuledger.events SET actor = 'other', device_keys = 'x' WHERE {ROW} AND seq = %(seq)s",
    "emptied": f"UPDATE gpuledger.events SET body = NULL, packed = NULL WHERE {ROW} AND seq = %(seq)s",
    "cut short": f"DELETE FROM gpuledger.events WHERE {ROW} AND seq >= %(seq)s",
}


@contextmanager
def unguarded(database_url):
    """One transaction of a superuser who has turned the log's trigger off."""
    with psycopg.connect(database_url) as connection:
        connection.execute("ALTER TABLE gpuledger.events DISABLE TRIGGER events_are_append_only")
        yield connection
        connection.execute("ALTER TABLE gpuledger.events ENABLE ALWAYS TRIGGER events_are_append_only")
