"""Rates, and closed statements."""

from alembic import op

revision = "0007"
down_revision = "0006"

TABLES = """
CREATE TABLE gpuledger.rates (
    generation INTEGER NOT NULL,
    seq BIGINT NOT NULL,
    effective_from TIMESTAMP WITH TIME ZONE NOT NULL,
    currency TEXT NOT NULL,
    per_gpu_hour JSON NOT NULL,
    PRIMARY KEY (generation, seq)
);

CREATE TABLE gpuledger.statements (
    generation INTEGER NOT NULL,
    month TEXT COLLATE "C" NOT NULL,
    tz TEXT NOT NULL,
    view JSON NOT NULL,
    PRIMARY KEY (generation, month)
);
"""


def upgrade() -> None:
    op.execute(TABLES)
