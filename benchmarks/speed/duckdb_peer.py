"""A year's usage by queue, model and month in DuckDB. It runs in the peers' environment.

`load CSV PARQUET` stores the grants. `ask PARQUET` prints the answer, and the median seconds of a warm query, as JSON.
"""

import json
import statistics
import sys
import time

import duckdb

# What suits the question best: only the columns that it needs, whole numbers, and groups of rows for every core.
LOAD = """
COPY (
    SELECT queue, model, epoch_us(since) AS since, epoch_us(until) AS until,
           (gpus * 1000)::INTEGER AS milli, memory::INTEGER AS memory, (physical * 1000)::INTEGER AS physical
    FROM read_csv($csv, header = false, columns = {
        queue: 'TEXT', model: 'TEXT', since: 'TIMESTAMPTZ', until: 'TIMESTAMPTZ',
        gpus: 'DECIMAL(18, 3)', memory: 'BIGINT', physical: 'DECIMAL(18, 3)'
    }) ORDER BY since
) TO $parquet (FORMAT parquet, ROW_GROUP_SIZE 32768)
"""
# A join ON the overlap takes half as long again, and so does a scan for each month.
USAGE = """
WITH months AS (
    SELECT month, epoch_us(month) AS first, epoch_us(month + INTERVAL 1 MONTH) AS last
    FROM range(TIMESTAMP '2024-01-01', TIMESTAMP '2025-01-01', INTERVAL 1 MONTH) AS given(month)
), held AS (
    SELECT month, queue, model, milli, memory, physical, least(until, last) - greatest(since, first) AS microseconds
    FROM read_parquet($parquet) CROSS JOIN months WHERE microseconds > 0
)
SELECT strftime(month, '%Y-%m'), queue, model,
       sum(milli * microseconds), sum(memory * microseconds), sum(physical * microseconds)
FROM held GROUP BY month, queue, model
"""


def ask(parquet: str) -> dict:
    connection, seconds = duckdb.connect(), []
    for _ in range(4):
        start = time.perf_counter()
        rows = connection.execute(USAGE, {"parquet": parquet}).fetchall()
        seconds.append(time.perf_counter() - start)
    return {"rows": rows, "seconds": statistics.median(seconds[1:])}


if __name__ == "__main__":
    if sys.argv[1] == "load":
        duckdb.execute(LOAD, {"csv": sys.argv[2], "parquet": sys.argv[3]})
    else:
        print(json.dumps(ask(sys.argv[2])))
