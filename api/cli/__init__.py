"""The `gpuledger` command line. A command's module is imported only when it runs, so client commands start quickly."""

import gc
import sys
from importlib import import_module

RUN = "Run the ledger"
LOOK = "Look at a cluster"
ALLOCATE = "Allocations"
INVENTORY = "Inventory"
AUDIT = "History and audit"
ADMINISTER = "Administration"
HEADINGS = (RUN, LOOK, ALLOCATE, INVENTORY, AUDIT, ADMINISTER)

# name: (a function or a `typer.Typer`, its heading in --help, its line there)
COMMANDS: dict[str, tuple[str, str, str]] = {
    "demo": ("api.cli.commands.demo:demo", RUN, "See it at work, with nothing to set up."),
    "serve": ("api.cli.commands.serve:serve", RUN, "Run one replica."),
    "kubernetes": ("api.cli.commands.kubernetes:app", RUN, "Record a Kubernetes cluster, or guard its scheduler."),
    "run": ("api.cli.commands.hosts:run", ALLOCATE, "Run a command on GPUs of this host."),
    "agent": ("api.cli.commands.hosts:agent", RUN, "Keep this host's node true to what runs on it."),
    "status": ("api.cli.commands.get:status", LOOK, "Show the head of the log and the leader."),
    "get": ("api.cli.commands.get:get", LOOK, "List allocations, nodes, devices, queues and more."),
    "state": ("api.cli.commands.moments:state", LOOK, "Show everything live, now or at any moment."),
    "explain": ("api.cli.commands.moments:explain", LOOK, "Say why an ask waits, and what would let it in."),
    "events": ("api.cli.commands.events:events", LOOK, "Print the log, or follow it."),
    "ask": ("api.cli.commands.allocations:ask", ALLOCATE, "Record a pending ask."),
    "allocate": ("api.cli.commands.allocations:allocate", ALLOCATE, "Grant an ask."),
    "prebind": ("api.cli.commands.allocations:prebind", ALLOCATE, "Announce a side effect or the bind."),
    "bind": ("api.cli.commands.allocations:bind", ALLOCATE, "Record that a workload was bound."),
    "rollback": ("api.cli.commands.allocations:rollback", ALLOCATE, "Give back a grant whose bind failed."),
    "undo": ("api.cli.commands.allocations:undo", ALLOCATE, "Record that a step was undone."),
    "evict": ("api.cli.commands.allocations:evict", ALLOCATE, "Ask for a workload to be stopped."),
    "release": ("api.cli.commands.allocations:release", ALLOCATE, "Record that a workload is gone."),
    "adopt": ("api.cli.commands.allocations:adopt", ALLOCATE, "Record a workload that already runs."),
    "application": ("api.cli.commands.inventory:application", ALLOCATE, "Declare, grant and end gangs."),
    "batch": ("api.cli.commands.raw:batch", ALLOCATE, "Run a file of commands."),
    "apply": ("api.cli.commands.files:apply", INVENTORY, "Declare nodes and queues from a file."),
    "node": ("api.cli.commands.inventory:node", INVENTORY, "Declare, register, cordon and remove nodes."),
    "device": ("api.cli.commands.inventory:device", INVENTORY, "Mark devices healthy or not."),
    "queue": ("api.cli.commands.inventory:queue", INVENTORY, "Declare and remove queues."),
    "who": ("api.cli.commands.history:who", AUDIT, "Show who held a device, and when."),
    "history": ("api.cli.commands.history:history", AUDIT, "Tell what happened to one thing."),
    "usage": ("api.cli.commands.history:usage", AUDIT, "Sum GPU time by team, model and month."),
    "diff": ("api.cli.commands.moments:diff", AUDIT, "Compare two moments."),
    "conflicts": ("api.cli.commands.history:conflicts", AUDIT, "List double uses of devices."),
    "import": ("api.cli.commands.files:imports", AUDIT, "Load a cluster's history from a trace."),
    "migrate": ("api.cli.commands.serve:migrate", ADMINISTER, "Create or update the tables, and serve nothing."),
    "token": ("api.cli.commands.tokens:token", ADMINISTER, "Make, list and revoke tokens."),
    "verify": ("api.cli.commands.audit.verify:verify", AUDIT, "Audit a server, a database or an export."),
    "checkpoint": ("api.cli.commands.audit.verify:checkpoint", AUDIT, "Print the head of the log, signed."),
    "replay": ("api.cli.commands.audit.replay:replay", AUDIT, "Replay a log offline, also under other quotas."),
    "export": ("api.cli.commands.audit.backup:export", AUDIT, "Write the log to a file."),
    "restore": ("api.cli.commands.audit.backup:restore", ADMINISTER, "Load an export into an empty cluster."),
    "rebuild": ("api.cli.commands.audit.verify:rebuild", ADMINISTER, "Make the projections anew from the log."),
    "cluster": ("api.cli.commands.inventory:cluster", ADMINISTER, "List and create clusters."),
    "pause": ("api.cli.commands.inventory:pause", ADMINISTER, "Stop all new grants."),
    "resume": ("api.cli.commands.inventory:resume", ADMINISTER, "Grant again."),
    "api": ("api.cli.commands.raw:api", ADMINISTER, "Send any request to the API."),
}


def main() -> None:
    # What imports create lives as long as the process. Searching it for garbage, now and at exit, would take a
    # quarter of a short command's time.
    gc.disable()
    from api.cli.root import app

    if sys.argv[1:] and sys.argv[1] in COMMANDS:
        import_module(COMMANDS[sys.argv[1]][0].partition(":")[0])
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)  # A replayed log is many long-lived objects, too.
    gc.enable()
    app(prog_name="gpuledger")
