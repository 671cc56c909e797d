"""The demo's story. Each step does what it says, prints what the ledger answered, and stops if that is not as told."""

import subprocess
import textwrap
import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from gpuledger.demo import week
from gpuledger.demo.replicas import Replica
from gpuledger.errors import CheckFailed
from gpuledger.output import bold, safe
from ledger.client import Client
from ledger.core.model.cards import count_cards
from ledger.core.model.refusals import DeviceBusy
from ledger.core.model.statements import following
from ledger.core.model.values import GPU_MILLI, Ask, Gpus
from ledger.core.model.views import AllocationView, Receipt

QUEUE = "root.demo"
PRICES = {"H100": "3.20", "A100": "1.85", "L4": "0.60"}
BATCH = 500
TAKEOVER_SECONDS = 60


def heading(text: str) -> None:
    print(f"\n{bold(text)}", flush=True)


def tell(text: str) -> None:
    print(
        textwrap.fill(safe(text), 100, initial_indent="   ", subsequent_indent="   ", break_on_hyphens=False),
        flush=True,
    )


def expect(holds: object, what: str) -> None:
    if not holds:
        raise CheckFailed(f"The demo expected {what}, and the ledger says otherwise.")


@dataclass(frozen=True)
class Story:
    client: Client
    leader: Replica
    standby: Replica
    folder: Path

    def load_history(self) -> None:
        heading("1. A week of history")
        commands = week.generate(datetime.now(UTC).replace(microsecond=0) - timedelta(seconds=1))
        for start in range(0, len(commands), BATCH):
            self.client.batch(commands[start : start + BATCH], atomic=True)
        state, totals = self.client.state(), self.client.queue("root").totals
        tell(
            f"Made up, and loaded through the API: {state.seq:,} events on {count_cards(state.devices)} GPUs in "
            f"{len(state.nodes)} nodes. {totals.allocated} grants, of which {totals.rolled_back} were rolled back."
        )

    def grant(self) -> Receipt[AllocationView]:
        heading("2. A grant")
        self.client.declare_queue(QUEUE, max={GPU_MILLI: 8000})
        self.client.allocate("train", Ask("train", QUEUE, gpus=Gpus(2)), node=week.NEW_NODE)
        bound = self.client.bind("train", 1)
        tell(f"`train` asks for two GPUs, and gets {' and '.join(bound.result.devices)}.")
        self._show_events("train")
        return bound

    def fail_a_bind(self) -> None:
        heading("3. A failed bind is undone")
        volume, before = self.folder / "volume", self.client.queue(QUEUE)
        try:
            with self.client.binding("evaluate", name="evaluate", gpus=4, queue=QUEUE, node=week.NEW_NODE) as grant:
                grant.step("volume", volume.mkdir, undo=volume.rmdir)
                tell(
                    f"`evaluate` gets {len(grant.devices)} GPUs, and a folder is made for it. Its queue {self._use()}."
                )
                grant.bind_with(lambda: subprocess.run(["./evaluate"], cwd=volume), certain=OSError)
        except OSError as error:
            tell(f"Its program cannot be started: {error.strerror}.")
        self._show_events("evaluate")
        after = self.client.queue(QUEUE)
        expect(after.totals.rolled_back == 1 and after.used == before.used, "the grant to be rolled back")
        expect(all(self.client.device(id).free for id in grant.devices), "its GPUs to be free")
        expect(not volume.exists() and not self.client.allocation("evaluate").undo, "its folder to be removed")
        tell(f"Its GPUs are free, the folder is gone, and the queue {self._use()}. Nothing leaked.")

    def kill_the_leader(self) -> None:
        heading("4. The leader is killed")
        before = self.client.status()
        expect(before.leader == self.leader.url, f"replica {self.leader.name} to lead")
        killed_at, pid = time.monotonic(), self.leader.kill()
        tell(f"kill -9 {pid}: replica {self.leader.name}, the leader in epoch {before.epoch}.")
        while (after := self.client.status()).role != "leader":
            expect(time.monotonic() < killed_at + TAKEOVER_SECONDS, "the standby to take over")
            time.sleep(0.01)
        expect(after.leader == self.standby.url and after.epoch > before.epoch, "a new leader in a later epoch")
        expect((after.seq, after.hash) == (before.seq, before.hash), "every acknowledged event to be kept")
        tell(
            f"{time.monotonic() - killed_at:.2f} s later replica {self.standby.name} leads, in epoch {after.epoch}, "
            f"with all {after.seq:,} events."
        )

    def refuse_a_duplicate(self, held: AllocationView) -> None:
        heading("5. The new leader refuses a duplicate")
        tell(f"A scheduler with a stale cache gives {held.devices[0]} to `rival`. The answer:")
        before = self.client.status().seq
        try:
            self.client.allocate("rival", Ask("rival", QUEUE, gpus=Gpus(1)), devices=held.devices[:1])
        except DeviceBusy as refusal:
            tell(f"{refusal.status} {refusal.code}: {refusal.detail}")
        expect(self.client.status().seq == before, "the duplicate to be refused, leaving no trace")
        resent = self.client.allocate(held.id, node=held.node)
        expect(not resent.changed and resent.result.devices == held.devices, "a resend to change nothing")
        tell(f"`{held.id}` sends its own request again, and is told of the same two GPUs. Neither wrote an event.")

    def audit(self, kept: Receipt[AllocationView]) -> None:
        heading("6. The audit")
        report = self.client.request("GET", "/verify", query={"head": f"{kept.seq}:{kept.hash}"})
        expect(report["ok"], f"the audit to pass, but it found {report.get('finding')}")
        tell(
            f"Passed. All {report['seq']:,} events chain by hash, including the receipt that the dead leader gave "
            f"for event {kept.seq:,}. No GPU was ever over-granted, and {report['rows']:,} rows of projections agree."
        )

    def close_a_month(self) -> None:
        heading("7. Last month is closed")
        start = (datetime.now(UTC).replace(day=1) - timedelta(days=1)).replace(
            day=1, hour=0, minute=0, second=0, microsecond=0
        )
        month, (*runs, late) = f"{start:%Y-%m}", week.earlier_runs(start)
        self.client.batch(runs, atomic=True)
        self.client.set_rates("USD", start, PRICES)
        closed = self.client.close_statement(month).result
        tell(f"With {len(runs)} more runs from before that week, and a price for each model, {month} comes to:")
        for line in closed.lines:
            print(f"     {line.queue:<24} {line.model:<5} {line.physical_gpu_seconds / 3600:>7,.0f} h {line.amount:>9}")
        tell(f"{closed.total} {closed.currency} in all. The figures are now an event, which anyone can check.")
        self.client.batch([late], atomic=True)
        adjustments = self.client.statement(following(month)).adjustments
        expect(self.client.statement(month) == closed and len(adjustments) == 1, "a late run to become an adjustment")
        tell(f"A run is reported late. {month} stays as it is, and this month is adjusted by {adjustments[0].amount}.")

    def _use(self) -> str:
        return f"holds {self.client.queue(QUEUE).used.get(GPU_MILLI, 0) // 1000} GPUs"

    def _show_events(self, allocation: str) -> None:
        for event in self.client.events(allocation=allocation):
            print(f"     {event.seq:>5}  {event.hash[:8]}  {event.type}", flush=True)
