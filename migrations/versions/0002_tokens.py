"""Tokens, and the short-lived passes that stand for them. Only hashes are stored."""

from alembic import op

revision = "0002"
down_revision = "0001"

TOKENS = """
CREATE TABLE gpuledger.tokens (
    id TEXT COLLATE "C" NOT NULL,
    hash BYTEA,
    name TEXT COLLATE "C" NOT NULL,
    role TEXT NOT NULL,
    cluster TEXT COLLATE "C",
    queue TEXT COLLATE "C",
    created_at TIMESTAMPTZ NOT NULL,
    created_by TEXT NOT NULL,
    expires_at TIMESTAMPTZ,
    revoked_at TIMESTAMPTZ,
    revoked_by TEXT,
    PRIMARY KEY (id),
    CONSTRAINT tokens_hash UNIQUE (hash)
);

CREATE TABLE gpuledger.passes (
    hash BYTEA NOT NULL,
    token TEXT COLLATE "C" NOT NULL,
    kind TEXT NOT NULL,
    expires_at TIMESTAMPTZ NOT NULL,
    PRIMARY KEY (hash)
);
"""


def upgrade() -> None:
    op.execute(TOKENS)
