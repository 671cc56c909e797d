"""Exports of `sacct` and `scontrol`, written from what matters to a test."""

from datetime import UTC, datetime

T0 = int(datetime(2024, 3, 1, tzinfo=UTC).timestamp())
USUAL = "JobID|JobName|User|Account|Partition|QOS|State|Submit|Start|End|NodeList|AllocTRES|AdminComment"


def at(seconds):
    """A number is seconds after `T0`, on the clock of UTC."""
    if isinstance(seconds, int):
        return datetime.fromtimestamp(T0 + seconds, UTC).strftime("%Y-%m-%dT%H:%M:%S")
    return seconds or "Unknown"


def job(id, start=0, end=100, nodes="n1", tres="gpu=1", submit=None, **fields):
    return {
        "JobID": str(id),
        "JobName": "train",
        "User": "u1",
        "Account": "vision",
        "Partition": "gpu",
        "QOS": "normal",
        "State": "RUNNING" if end is None else "COMPLETED",
        "Submit": at(start if submit is None else submit),
        "Start": at(start),
        "End": at(end),
        "NodeList": nodes,
        "AllocTRES": ",".join(["cpu=4", *(f"gres/{one}" for one in tres.split()), "mem=8G"]),
    } | fields


def table(*jobs, columns=USUAL, delimiter="|", ending="\n"):
    names = columns.split("|")
    rows = [names, *([one.get(name, "") for name in names] for one in jobs)]
    return "".join(delimiter.join(row) + ending for row in rows)


def scontrol(**nodes):
    return "".join(
        f"NodeName={name} Arch=x86_64\n   Gres={gres}\n   GresUsed=gpu:0(IDX:N/A)\n   State=IDLE\n\n"
        for name, gres in nodes.items()
    )
