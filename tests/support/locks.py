"""Holding work up with a lock on a table, and seeing which backends wait for it."""

from contextlib import contextmanager

import psycopg

from tests.support.servers import query


@contextmanager
def locked(url, table):
    with psycopg.connect(url) as connection:
        connection.execute(f"LOCK gpuledger.{table}")
        yield


def waiting(url):
    """The process ids of the database's backends that wait for a lock.

    It leaves out the search for stale rows, which a leader makes in the background some time after its term begins.
    """
    blocked = "FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
    return query(url, f"SELECT array(SELECT pid {blocked} AND query !~ '^WITH RECURSIVE seen')")
