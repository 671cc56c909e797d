"""The incarnation of the database in which grants may be made at once."""

from alembic import op

revision = "0004"
down_revision = "0003"

INCARNATIONS = """
CREATE TABLE gpuledger.incarnations (
    settled TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (settled)
);

INSERT INTO gpuledger.incarnations
SELECT concat_ws(' ', extract(epoch FROM pg_postmaster_start_time()), oid, 'gpuledger.clusters'::regclass::oid)
FROM pg_database WHERE datname = current_database();
"""


def upgrade() -> None:
    op.execute(INCARNATIONS)
