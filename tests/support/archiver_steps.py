"""The steps of a run of the archiver, and a process that is killed just before one of them."""

import multiprocessing
import os
import signal
from contextlib import contextmanager
from functools import partial

import psycopg
import pytest

from gpuledger.archiving import disk
from ledger.log.database import Connection
from ledger.log.places import Place
from ledger.log.tables import SCHEMA
from tests.support.archives import archived

WRITES = ("INSERT", "DELETE", "UPDATE", "VACUUM", "INDEX CONCURRENTLY", "ANALYZE")


@contextmanager
def before_each_step(act):
    """A step is a statement, or a file that is read, written or flushed. `act` gets its kind and its number."""
    seen = {}

    def noting(method, label):
        def noted(self, *args, **options):
            kind = label(*args)
            seen[kind] = seen.get(kind, 0) + 1
            act((kind, seen[kind]))
            return method(self, *args, **options)

        return noted

    def of_sql(sql, *_):
        words = [word for word in sql.replace("(", " ").split() if word.isalpha() or f"{SCHEMA}." in word]
        return " ".join(words[:7]) if any(verb in sql for verb in WRITES) else "read"

    def of_file(verb, path, *_):
        return f"{verb} {path.split('.')[1] if path.endswith('.zst') else 'manifest'}"

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Connection, "execute", noting(Connection.execute, of_sql))
        commit = psycopg.AsyncTransaction.__aexit__
        patch.setattr(psycopg.AsyncTransaction, "__aexit__", noting(commit, lambda *_: "COMMIT"))
        for name in ("get", "put", "flush"):
            patch.setattr(Place, name, noting(getattr(Place, name), partial(of_file, name)))
        yield


def _archive_until(step, *args):
    disk.LEAST_BYTES = 0
    with before_each_step(lambda now: now == step and os.kill(os.getpid(), signal.SIGKILL)):
        archived(*args)


def killed_before(step, *args):
    """Whether the run got that far. A plain fork would inherit the storage library's runtime without its threads."""
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload([__name__])
    (process := processes.Process(target=_archive_until, args=(step, *args))).start()
    process.join()
    return process.exitcode == -signal.SIGKILL
