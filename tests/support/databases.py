"""Empty databases on one real Postgres."""

import asyncio
import uuid
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg

from ledger.log.database import Database


def with_database(url, name):
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}/{name}?{parts.query}".rstrip("?")


@contextmanager
def fresh_database(postgres_url):
    name = f"test_{uuid.uuid4().hex[:12]}"
    with psycopg.connect(postgres_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    try:
        yield with_database(postgres_url, name)
    finally:
        with psycopg.connect(postgres_url, autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def on(url, work, *args, **options):
    """The result of work that takes a `Database` first."""

    async def run():
        async with Database(url) as database:
            return await work(database, *args, **options)

    return asyncio.run(run())
