"""The two gRPC services that meet a kubelet on Unix sockets: a device plugin, and a stand-in for its PodResources."""

import asyncio
import threading
from collections import Counter

from grpclib.client import Channel, UnaryUnaryMethod
from grpclib.const import Cardinality, Handler
from grpclib.server import Server

from gpuledger.sources.kubernetes.agent.pod_resources import Undecoded, fields

RESOURCE = "nvidia.com/gpu"


def message(*values):
    """Protobuf from pairs of a field number and a text, a message or a number."""

    def varint(number):
        return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + varint(number >> 7)

    def field(number, value):
        if isinstance(value, int):
            return varint(number << 3) + varint(value)
        body = value.encode() if isinstance(value, str) else value
        return varint(number << 3 | 2) + varint(len(body)) + body

    return b"".join(field(*pair) for pair in values)


class _Service:
    """Serves from a thread of its own, and can go away and come back."""

    def __init__(self, path):
        self.path, self._server = path, None
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def _wait(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(120)

    def listen(self):
        async def start():
            self._server = Server([self], codec=Undecoded())
            await self._server.start(path=str(self.path))

        self.hang_up()
        self._wait(start())
        self.path.chmod(0o666)  # The kubelet may be another user.
        return self

    def hang_up(self):
        async def stop():
            self._server.close()
            await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)

        if self._server:
            self._wait(stop())
            self._server = None
        self.path.unlink(missing_ok=True)

    def close(self):
        self.hang_up()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


def _unary(answer):
    async def handle(stream):
        await stream.send_message(answer(await stream.recv_message()))

    return Handler(handle, Cardinality.UNARY_UNARY, bytes, bytes)


class DevicePlugin(_Service):
    """Offers GPUs that do not exist, and tells each container its own as NVIDIA's plugin does."""

    def __init__(self, folder, ids):
        super().__init__(folder / "gpus.sock")
        self.ids, self.unhealthy = ids, set()

    def __mapping__(self):
        return {
            "/v1beta1.DevicePlugin/GetDevicePluginOptions": _unary(lambda _: b""),
            "/v1beta1.DevicePlugin/Allocate": _unary(self._allocate),
            "/v1beta1.DevicePlugin/ListAndWatch": Handler(self._list_and_watch, Cardinality.UNARY_STREAM, bytes, bytes),
        }

    def _allocate(self, request):
        given = (b",".join(fields(container, 1)) for container in fields(request, 1))
        return message(*((1, message((1, message((1, "NVIDIA_VISIBLE_DEVICES"), (2, ids))))) for ids in given))

    async def _list_and_watch(self, stream):
        sent = None
        while True:
            now = [(id, "Unhealthy" if id in self.unhealthy else "Healthy") for id in self.ids]
            if now != sent:
                await stream.send_message(message(*((1, message((1, id), (2, health))) for id, health in now)))
            sent = now
            await asyncio.sleep(0.1)

    def register(self):
        async def call():
            async with Channel(path=str(self.path.with_name("kubelet.sock")), codec=Undecoded()) as channel:
                request = message((1, "v1beta1"), (2, self.path.name), (3, RESOURCE))
                await UnaryUnaryMethod(channel, "/v1beta1.Registration/Register", bytes, bytes)(request, timeout=60)

        self.listen()
        self._wait(call())


def _devices(number, ids):
    """As a kubelet lists them: an entry for each id, with the NUMA node that it is on."""
    topology = message((1, message((1, 1))))
    by_resource = ids if isinstance(ids, dict) else {RESOURCE: ids}
    return [(number, message((1, name), (2, id), (3, topology))) for name, some in by_resource.items() for id in some]


def allocatable_answer(ids):
    return message(*_devices(1, ids), (2, 300))


def list_answer(pods):
    """`pods` are pairs of a name in the default namespace and its ids: a list, or lists by resource."""
    containers = ((name, message((1, "main"), *_devices(2, ids), (3, 7))) for name, ids in pods)
    return message(*((1, message((1, name), (2, "default"), (3, container))) for name, container in containers))


class PodResources(_Service):
    """Answers whatever a test puts in `allocatable` and `pods`. `calls` counts the requests by method."""

    def __init__(self, path, allocatable=()):
        super().__init__(path)
        self.allocatable, self.pods, self.calls = allocatable, {}, Counter()

    def __mapping__(self):
        def counted(name, answer):
            return _unary(lambda _: self.calls.update([name]) or answer())

        answers = {
            "List": lambda: list_answer(list(self.pods.items())),
            "GetAllocatableResources": lambda: allocatable_answer(self.allocatable),
        }
        return {f"/v1.PodResourcesLister/{name}": counted(name, answer) for name, answer in answers.items()}
