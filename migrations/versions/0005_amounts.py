"""Tables for what would make the busy rows of queues and nodes large."""

from alembic import op

revision = "0005"
down_revision = "0004"

TABLES = """
CREATE TABLE gpuledger.queue_limits (
    generation INTEGER NOT NULL,
    key TEXT COLLATE "C" NOT NULL,
    limits JSON NOT NULL,
    PRIMARY KEY (generation, key)
);

CREATE TABLE gpuledger.queue_amounts (
    generation INTEGER NOT NULL,
    key TEXT COLLATE "C" NOT NULL,
    name_key TEXT COLLATE "C" NOT NULL,
    name TEXT NOT NULL,
    used NUMERIC NOT NULL,
    pending NUMERIC NOT NULL,
    PRIMARY KEY (generation, key, name_key)
) WITH (fillfactor = 50);

CREATE TABLE gpuledger.node_amounts (
    generation INTEGER NOT NULL,
    id TEXT COLLATE "C" NOT NULL,
    name_key TEXT COLLATE "C" NOT NULL,
    name TEXT NOT NULL,
    used NUMERIC NOT NULL,
    PRIMARY KEY (generation, id, name_key)
) WITH (fillfactor = 50);
"""


def upgrade() -> None:
    op.execute(TABLES)
