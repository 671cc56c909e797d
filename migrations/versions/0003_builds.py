"""Builds of projections in the background, and a guard against an older release's rebuild."""

from alembic import op

revision = "0003"
down_revision = "0002"

BUILDS = """
CREATE TABLE gpuledger.builds (
    cluster INTEGER NOT NULL,
    generations INTEGER[] NOT NULL,
    seq BIGINT NOT NULL,
    PRIMARY KEY (cluster)
);
"""

# The release of format 1 rebuilds without looking at the format. It does not set `gpuledger.format`; later ones do.
GUARD = """
CREATE FUNCTION gpuledger.refuse_older_swap() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    head record;
BEGIN
    SELECT name, format INTO head FROM gpuledger.clusters WHERE id = NEW.cluster;
    IF head.format > coalesce(nullif(current_setting('gpuledger.format', true), ''), '1')::integer THEN
        RAISE EXCEPTION USING MESSAGE =
            concat('Cluster ', head.name, ' is in format ', head.format, ', which needs a newer gpu-ledger.');
    END IF;
    RETURN NEW;
END $$;

CREATE TRIGGER generations_keep_their_format BEFORE UPDATE OF serving ON gpuledger.generations
    FOR EACH ROW WHEN (NEW.serving) EXECUTE FUNCTION gpuledger.refuse_older_swap();
"""


def upgrade() -> None:
    op.execute(BUILDS)
    op.execute(GUARD)
