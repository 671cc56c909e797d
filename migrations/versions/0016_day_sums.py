"""Usage by queue, model and day."""

from alembic import op

revision = "0016"
down_revision = "0015"

TABLES = """
CREATE TABLE gpuledger.day_sums (
    generation INTEGER NOT NULL,
    day INTEGER NOT NULL,
    key UUID NOT NULL,
    assumed BOOLEAN,
    queue TEXT COLLATE "C" NOT NULL,
    model TEXT COLLATE "C",
    milli NUMERIC,
    memory NUMERIC,
    physical NUMERIC,
    milli_time NUMERIC,
    memory_time NUMERIC,
    physical_time NUMERIC,
    PRIMARY KEY (generation, day, key)
);
"""


def upgrade() -> None:
    op.execute(TABLES)
