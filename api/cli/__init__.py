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
    "demo": ("api.cli.demo:demo", RUN, "See it at work, with nothing to set up."),
    "serve": ("api.cli.serve:serve", RUN, "Run one replica."),
    "kubernetes": ("api.cli.kubernetes:app", RUN, "Record a Kubernetes cluster, or guard its scheduler."),
    "run": ("api.cli.hosts:run", ALLOCATE, "Run a command on GPUs of this host."),
    "agent": ("api.cli.hosts:agent", RUN, "Keep this host's node true to what runs on it."),
    "status": ("api.cli.viewing:status", LOOK, "Show the head of the log and the leader."),
    "get": ("api.cli.viewing:get", LOOK, "List allocations, nodes, devices, queues and more."),
    "state": ("api.cli.history_states:state", LOOK, "Show everything live, now or at any moment."),
    "explain": ("api.cli.history_states:explain", LOOK, "Say why an ask waits, and what would let it in."),
    "events": ("api.cli.history_events:events", LOOK, "Print the log, or follow it."),
    "ask": ("api.cli.allocating:ask", ALLOCATE, "Record a pending ask."),
    "allocate": ("api.cli.allocating:allocate", ALLOCATE, "Grant an ask."),
    "prebind": ("api.cli.allocating:prebind", ALLOCATE, "Announce a side effect or the bind."),
    "bind": ("api.cli.allocating:bind", ALLOCATE, "Record that a workload was bound."),
    "rollback": ("api.cli.allocating:rollback", ALLOCATE, "Give back a grant whose bind failed."),
    "undo": ("api.cli.allocating:undo", ALLOCATE, "Record that a step was undone."),
    "evict": ("api.cli.allocating:evict", ALLOCATE, "Ask for a workload to be stopped."),
    "release": ("api.cli.allocating:release", ALLOCATE, "Record that a workload is gone."),
    "adopt": ("api.cli.allocating:adopt", ALLOCATE, "Record a workload that already runs."),
    "application": ("api.cli.declaring:application", ALLOCATE, "Declare, grant and end gangs."),
    "batch": ("api.cli.raw:batch", ALLOCATE, "Run a file of commands."),
    "apply": ("api.cli.files:apply", INVENTORY, "Declare nodes and queues from a file."),
    "node": ("api.cli.declaring:node", INVENTORY, "Declare, register, cordon and remove nodes."),
    "device": ("api.cli.declaring:device", INVENTORY, "Mark devices healthy or not."),
    "queue": ("api.cli.declaring:queue", INVENTORY, "Declare and remove queues."),
    "who": ("api.cli.history:who", AUDIT, "Show who held a device, and when."),
    "history": ("api.cli.history:history", AUDIT, "Tell what happened to one thing."),
    "usage": ("api.cli.history:usage", AUDIT, "Sum GPU time by team, model and month."),
    "diff": ("api.cli.history_states:diff", AUDIT, "Compare two moments."),
    "conflicts": ("api.cli.history:conflicts", AUDIT, "List double uses of devices."),
    "import": ("api.cli.files:imports", AUDIT, "Load a cluster's history from a trace."),
    "migrate": ("api.cli.serve:migrate", ADMINISTER, "Create or update the tables, and serve nothing."),
    "token": ("api.cli.tokens:token", ADMINISTER, "Make, list and revoke tokens."),
    "verify": ("api.cli.audit:verify", AUDIT, "Audit a server, a database or an export."),
    "checkpoint": ("api.cli.audit:checkpoint", AUDIT, "Print the head of the log, signed."),
    "replay": ("api.cli.audit_replay:replay", AUDIT, "Replay a log offline, also under other quotas."),
    "export": ("api.cli.audit_backup:export", AUDIT, "Write the log to a file."),
    "restore": ("api.cli.audit_backup:restore", ADMINISTER, "Load an export into an empty cluster."),
    "rebuild": ("api.cli.audit:rebuild", ADMINISTER, "Make the projections anew from the log."),
    "cluster": ("api.cli.declaring:cluster", ADMINISTER, "List and create clusters."),
    "pause": ("api.cli.declaring:pause", ADMINISTER, "Stop all new grants."),
    "resume": ("api.cli.declaring:resume", ADMINISTER, "Grant again."),
    "api": ("api.cli.raw:api", ADMINISTER, "Send any request to the API."),
}


def main() -> None:
    # What imports create lives as long as the process. Searching it for garbage, now and at exit, would take a
    # quarter of a short command's time.
    gc.disable()
    from api.cli.root import app

    if sys.argv[1:] and sys.argv[1] in COMMANDS:
        import_module(COMMANDS[sys.argv[1]][0].partition(":")[0])
    gc.freeze()
    gc.enable()
    app(prog_name="gpuledger")
