"""Writes a folder of fixtures with today's product. One that a release wrote is never written again."""

import argparse
import asyncio
import json
import shutil
import tempfile
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

from gpuledger.postgres import embedded
from ledger.core.model.events import FACTS
from ledger.core.state import snapshot
from ledger.log import heads, snapshots
from ledger.log.database import Database
from ledger.log.replay import Replay
from tests.formats import story
from tests.formats.dumps import dump
from tests.support.archives import archived
from tests.support.command_line import CommandLine
from tests.support.replicas import Replica
from tests.support.tokens import ADMIN, WITH_TOKENS, as_admin, make_token

HOURS = (datetime(2025, 3, 1, tzinfo=UTC) + timedelta(hours=hour) for hour in count())


def tell(replica, cluster, steps, timed=True):
    for step in steps:
        time = {"time": next(HOURS).isoformat()} if timed else {}
        batch = {"commands": [one | time for one in (step if isinstance(step, list) else [step])], "atomic": True}
        response = replica.http.post(f"/v1/clusters/{cluster}/commands", json=batch)
        assert response.is_success, f"{step}: {response.text}"


async def save_snapshot(url):
    """A leader would wait for thousands of events."""
    async with Database(url) as database:
        async with database.reader() as connection:
            head = await heads.find_head(connection, "default")
        replay = Replay()
        await replay.advance(database, head.id, head.position)
        body = await snapshots.compress(snapshot.capture(replay.state))
        async with database.writer() as connection:
            await snapshots.save(connection, head.id, head.position, body)
    return head.id, snapshot.VERSION, head.seq


def make_tokens(replica):
    tokens = {
        "admin": make_token(replica, "operator", "admin"),
        "limited": make_token(
            replica, "ml", "user", cluster="default", queue="root.ml", expires_at="2999-01-01T00:00:00Z"
        ),
        "revoked": make_token(replica, "former", "scheduler"),
    }
    replica.http.delete(f"/v1/tokens/{tokens['revoked']['id']}").raise_for_status()
    return {name: token["token"] for name, token in tokens.items()}


def answers(replica):
    def ask(path):
        # A digest is of the views, and so changes when they gain a field.
        return {
            key: value for key, value in replica.http.get(path).raise_for_status().json().items() if key != "digest"
        }

    def under(cluster, questions):
        return {question: ask(f"/v1/clusters/{cluster}/{question}") for question in questions}

    return {
        "answers": {cluster: under(cluster, questions) for cluster, questions in story.QUESTIONS.items()},
        "terms": ask("/v1/clusters/default/terms")["items"],
        "tokens": ask("/v1/tokens")["items"],
    }


def write(folder, url, scratch):
    with Replica(url, **WITH_TOKENS) as replica:
        tell(as_admin(replica), "default", story.BEFORE_THE_SNAPSHOT)
        saved = asyncio.run(save_snapshot(url))
        gpuledger = CommandLine(replica.url, "default")
        gpuledger.env |= {"GPULEDGER_TOKEN": ADMIN, "XDG_CONFIG_HOME": scratch}
        checkpoint = gpuledger("checkpoint").stdout
        replica.stop()
        tell(replica.start(), "default", story.AFTER_THE_SNAPSHOT)
        for verb in ("pause", "resume"):
            replica.http.post(f"/v1/clusters/default/{verb}", json={"reason": story.TEXT}).raise_for_status()
        replica.http.post(
            "/v1/clusters/default/statements/2025-03/close", json={"tz": "Europe/Zurich"}
        ).raise_for_status()
        tell(replica, "default", story.IN_THE_PRESENT, timed=False)
        replica.http.put("/v1/clusters/second").raise_for_status()
        tell(replica, "second", story.IN_THE_SECOND_CLUSTER, timed=False)
        replica.http.post("/v1/clusters/second/pause").raise_for_status()
        expected = {"types": sorted({fact.type for fact in FACTS}), "secrets": make_tokens(replica), **answers(replica)}
        expected["snapshot"] = saved
        gpuledger("export", "--output", folder / "export.jsonl")
        replica.stop()
    (folder / "checkpoint.json").write_text(checkpoint, "utf-8")
    (folder / "expected.json").write_text(json.dumps(expected, indent=1, ensure_ascii=False) + "\n", "utf-8")
    (folder / "dump.sql").write_text(dump(url), "utf-8")
    write_archive(folder, url)


def write_archive(folder, url):
    """The same database once more, with the start of its log in an archive."""
    shutil.rmtree(place := folder / "archive", ignore_errors=True)
    archived(url, place, story.ARCHIVED_BEFORE, segment_events=40)
    (folder / "archived.sql").write_text(dump(url).replace(str(place.absolute()), "/srv/archive"), "utf-8")


parser = argparse.ArgumentParser(prog="uv run python -m tests.formats", description=__doc__)
parser.add_argument("name", help="the folder, as in format2")
parser.add_argument("--afresh", action="store_true", help="replace it: never for what was released")
options = parser.parse_args()
target = Path(__file__).parent / options.name
if (target / "dump.sql").exists() and not options.afresh:
    parser.error(f"{target} exists, and every later version must open it as it is. Name a new folder.")
target.mkdir(exist_ok=True)
with tempfile.TemporaryDirectory(prefix="gpu-ledger-test-") as scratch:
    Path(scratch).chmod(0o755)
    with embedded(Path(scratch)) as url:
        write(target, url, scratch)
print(f"Wrote {target}.")
