"""A loopback proxy between a replica and Postgres, which can be cut in the ways that networks fail."""

import re
import socket
import threading
from contextlib import suppress

from psycopg.conninfo import conninfo_to_dict

from tests.support.replicas import free_port

# Only a statement that appends events has one of these in it: a plain event's field, or a packed one's start in base64.
EVENT = re.compile(rb'"recorded_at"|KLUv/')


class Link:
    """`url` reaches the same database as `database_url`, through one listening port for each of its hosts."""

    def __init__(self, database_url):
        parts = conninfo_to_dict(database_url)
        self._flowing = threading.Event()
        self._flowing.set()
        self._refusing = False
        self.losing = False  # the next append goes through, and its connection closes in place of the answer
        self.replies_lost = 0
        self._open = set()
        self._listeners = []
        for host, port in zip(parts["host"].split(","), parts["port"].split(","), strict=True):
            listener = socket.create_server(("127.0.0.1", free_port()))
            self._listeners.append(listener)
            target = f"{host}/.s.PGSQL.{port}" if host.startswith("/") else (host, int(port))
            threading.Thread(target=self._accept, args=(listener, target), daemon=True).start()
        hosts = ",".join(f"127.0.0.1:{listener.getsockname()[1]}" for listener in self._listeners)
        options = f"sslmode=disable&target_session_attrs={parts.get('target_session_attrs', 'any')}"
        self.url = f"postgresql://{parts['user']}@{hosts}/{parts['dbname']}?{options}"

    def sever(self):
        """Closes every connection, and each new one."""
        self._refusing = True
        _hang_up(*self._open)

    def stall(self):
        """Holds all bytes back without a word. They arrive late, when the link is mended."""
        self._flowing.clear()

    def mend(self):
        self._refusing = False
        self._flowing.set()

    def _accept(self, listener, target):
        with suppress(OSError):
            while True:
                near, _ = listener.accept()
                threading.Thread(target=self._connect, args=(near, target), daemon=True).start()

    def _connect(self, near, target):
        far = socket.socket(socket.AF_UNIX if isinstance(target, str) else socket.AF_INET)
        with near, far, suppress(OSError):
            if self._refusing:
                return
            far.connect(target)
            for end in (near, far):
                if end.family == socket.AF_INET:
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._open.add(near)
            doomed = threading.Event()
            replies = threading.Thread(target=self._carry, args=(far, near, doomed, True), daemon=True)
            replies.start()
            self._carry(near, far, doomed, False)
            replies.join()
            self._open.discard(near)

    def _carry(self, source, sink, doomed, is_reply):
        with suppress(OSError):
            while data := source.recv(1 << 18):
                self._flowing.wait()
                if is_reply and doomed.is_set():
                    self.replies_lost += 1
                    break
                if self.losing and not is_reply and EVENT.search(data):
                    self.losing = False
                    doomed.set()
                sink.sendall(data)
        self._flowing.wait()
        _hang_up(source, sink)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.mend()
        _hang_up(*self._listeners, *self._open)
        for listener in self._listeners:
            listener.close()


def _hang_up(*ends):
    for end in ends:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
