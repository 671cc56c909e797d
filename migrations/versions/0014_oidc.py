"""Rules for the tokens of OpenID Connect issuers, the sessions of people, and the issuers' public keys."""

from alembic import op

revision = "0014"
down_revision = "0013"

TABLES = """
ALTER TABLE gpuledger.tokens ADD COLUMN oidc_issuer TEXT, ADD COLUMN oidc_claims JSONB;
ALTER TABLE gpuledger.passes ADD COLUMN rules TEXT[];

CREATE TABLE gpuledger.issuer_keys (
    issuer TEXT COLLATE "C" NOT NULL,
    keys BYTEA NOT NULL,
    fetched_at TIMESTAMPTZ NOT NULL,
    PRIMARY KEY (issuer)
);
"""


def upgrade() -> None:
    op.execute(TABLES)
