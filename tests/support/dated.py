"""A past for a cluster on a real server, told a command at a time."""

from datetime import UTC, datetime, timedelta

T0 = datetime(2024, 3, 1, tzinfo=UTC)


def at(seconds):
    return T0 + timedelta(seconds=seconds)


class Dated:
    """`past.bind(60, "a", attempt=1)` sends that command, as of 60 s after `T0`. Other times are given likewise."""

    def __init__(self, client):
        self.client = client

    def __getattr__(self, type):
        def send(seconds, id, **fields):
            times = {name: at(value) for name, value in fields.items() if name.endswith("_at")}
            command = {"type": type, "path" if "queue" in type else "id": id, "time": at(seconds), **fields, **times}
            self.client.batch([command], atomic=True)

        return send
