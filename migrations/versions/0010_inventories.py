"""Which cards each node had, when, and which of them could be granted."""

from alembic import op

revision = "0010"
down_revision = "0009"

TABLES = """
CREATE TABLE gpuledger.inventories (
    generation INTEGER NOT NULL,
    node TEXT COLLATE "C" NOT NULL,
    kind TEXT COLLATE "C" NOT NULL,
    device TEXT COLLATE "C" NOT NULL,
    seq BIGINT NOT NULL,
    since TIMESTAMP WITH TIME ZONE NOT NULL,
    until TIMESTAMP WITH TIME ZONE,
    items JSON NOT NULL,
    PRIMARY KEY (node, kind, device, generation, seq)
);
CREATE INDEX inventories_time ON gpuledger.inventories (generation, until, since);
"""


def upgrade() -> None:
    op.execute(TABLES)
