"""Clients that grant and release without pause, and remember what was acknowledged and how long it took."""

import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from ledger import Client


class Load:
    def __init__(self, client):
        self.client, self.stop = client, threading.Event()
        self.node = f"load-{uuid.uuid4().hex[:8]}"
        self.acknowledged = []
        self.waits = []
        """When each command was answered, and after how many seconds."""

    def run(self, device, pause):
        while not self.stop.wait(pause):
            id = f"load-{uuid.uuid4().hex}"
            self._send(f"/allocations/{id}/allocate", {"ask": {"gpus": {"count": 1}}, "devices": [device]})
            self._send(f"/allocations/{id}/release", {})
            self.acknowledged.append(id)

    def _send(self, path, body):
        began = time.monotonic()
        self.client.request("POST", path, body=body)
        self.waits.append((time.monotonic(), time.monotonic() - began))

    def find_lost(self):
        released = {one.id for one in self.client.allocations(node=self.node, state="released")}
        return set(self.acknowledged) - released


@contextmanager
def writing(url, cluster, clients, pause=0):
    """Afterwards, `lost` has the acknowledged allocations that the ledger does not list."""
    with Client(url, cluster=cluster, timeout=60) as client, ThreadPoolExecutor(clients) as pool:
        load = Load(client)
        devices = [f"{load.node}-{number}" for number in range(clients)]
        client.request("PUT", "/queues/root", body={})
        client.request("PUT", f"/nodes/{load.node}", body={"devices": [{"id": id} for id in devices]})
        running = [pool.submit(load.run, device, pause) for device in devices]
        try:
            yield load
        finally:
            load.stop.set()
        for one in running:
            one.result()
        load.lost = load.find_lost()
