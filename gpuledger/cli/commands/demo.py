"""`gpuledger demo`"""

import signal
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

from typer import Option

from gpuledger import local_token
from gpuledger.demo.replicas import Replica, free_port
from gpuledger.demo.story import Story, heading, tell
from gpuledger.errors import BadInput
from gpuledger.postgres import embedded
from ledger.client import DEFAULT_URL, Client


def demo(
    port: Annotated[
        int | None, Option(min=0, max=65535, help="Of the console.  [default: 8470, or any if that is taken]")
    ] = None,
    stay: Annotated[bool, Option("--stay/--exit", help="Leave the console running until Ctrl-C.")] = True,
) -> None:
    """See the ledger at work: a grant, a failed bind undone, the leader killed, the audit, and a closed month.

    It runs Postgres and two replicas in a temporary folder, which it removes when it ends.

    \b
    Examples:
      gpuledger demo
      gpuledger demo --exit
    """
    port = _usual_port() if port is None else free_port(port)
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    with ExitStack() as stack:
        story, token = _set_up(stack, port)
        story.load_history()
        story.standby.wait_ready()
        granted = story.grant()
        story.fail_a_bind()
        story.kill_the_leader()
        story.refuse_a_duplicate(granted.result)
        story.audit(granted)
        story.close_a_month()
        if stay:
            stack.enter_context(local_token.announced(story.folder, port))
            _stay(story, token)


def _usual_port() -> int:
    try:
        return free_port(urlsplit(DEFAULT_URL).port or 0)
    except BadInput:
        return free_port(0)


def _set_up(stack: ExitStack, port: int) -> tuple[Story, str]:
    print("Starting Postgres and two replicas of the ledger.", flush=True)
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="gpu-ledger-demo-")))
    folder.chmod(0o711)  # Under root, Postgres runs as another user.
    database_url, token = stack.enter_context(embedded(folder)), local_token.admin_token(folder)
    # The one that will be killed starts first, and so leads. The one that survives has the console's port.
    leader = Replica("A", free_port(0), database_url, token, folder)
    standby = Replica("B", port, database_url, token, folder)
    stack.callback(standby.stop)
    stack.callback(leader.stop)
    leader.start()
    leader.wait_ready()
    standby.start()
    tell(f"Replica A leads on {leader.url}. Replica B will follow it on {standby.url}.")
    client = stack.enter_context(Client([leader.url, standby.url], token=token, timeout=60))
    return Story(client, leader, standby, folder), token


def _stay(story: Story, token: str) -> None:
    url = story.standby.url
    story.leader.start()
    with suppress(KeyboardInterrupt):
        heading("The console is running")
        print(f"   {url}/sign-in#{token}\n")
        tell("Replica A is starting again, as a standby. In another terminal, try:")
        for command in ("get devices", "allocate mine --gpus 2", "statement 'this month'", "verify"):
            print(f"     gpuledger {command}{'' if url == DEFAULT_URL else f' --url {url}'}")
        tell("Ctrl-C stops everything and removes the demo's data.")
        while story.standby.running or story.leader.running:
            time.sleep(0.5)
        raise story.standby.failure("has stopped")
