"""Plain SQL dumps that any Postgres from 15 on loads, under any role, without psql."""

import re
import subprocess

import psycopg

from gpuledger.postgres import find_binaries

_NOT_PORTABLE = re.compile(r"^(--.*|\\(un)?restrict .*|SET transaction_timeout .*)\n", re.MULTILINE)


def dump(url, *options):
    command = [find_binaries() / "pg_dump", "--schema=gpuledger", "--no-owner", "--no-privileges", "--inserts"]
    text = subprocess.run([*command, *options, url], stdout=subprocess.PIPE, check=True, encoding="utf-8").stdout
    return re.sub(r";\n{3,}", ";\n\n", _NOT_PORTABLE.sub("", text)).strip() + "\n"


def load(url, script, role=None):
    with psycopg.connect(url) as connection:
        if role:
            connection.execute(f"SET ROLE {role}")
        connection.execute(script)
