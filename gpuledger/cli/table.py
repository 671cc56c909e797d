"""Every command: where its code is, and its line in `--help`."""

RUN = "Run the ledger"
LOOK = "Look at a cluster"
ALLOCATE = "Allocations"
INVENTORY = "Inventory"
AUDIT = "History and audit"
ADMINISTER = "Administration"
HEADINGS = (RUN, LOOK, ALLOCATE, INVENTORY, AUDIT, ADMINISTER)

# name: (a function or a `typer.Typer`, its heading in --help, its line there)
COMMANDS: dict[str, tuple[str, str, str]] = {
    "demo": ("gpuledger.cli.commands.demo:demo", RUN, "See it at work, with nothing to set up."),
    "serve": ("gpuledger.cli.commands.serve:serve", RUN, "Run one replica."),
    "kubernetes": (
        "gpuledger.cli.commands.kubernetes:app",
        RUN,
        "Record a Kubernetes cluster, or guard its scheduler.",
    ),
    "slurm": ("gpuledger.cli.commands.slurm:app", RUN, "Record a Slurm cluster."),
    "run": ("gpuledger.cli.commands.hosts:run", ALLOCATE, "Run a command on GPUs of this host."),
    "agent": ("gpuledger.cli.commands.hosts:agent", RUN, "Keep this host's node true to what runs on it."),
    "status": ("gpuledger.cli.commands.get:status", LOOK, "Show the head of the log and the leader."),
    "get": ("gpuledger.cli.commands.get:get", LOOK, "List allocations, nodes, devices, queues and more."),
    "state": ("gpuledger.cli.commands.moments:state", LOOK, "Show everything live, now or at any moment."),
    "explain": ("gpuledger.cli.commands.moments:explain", LOOK, "Say why an ask waits, and what would let it in."),
    "line": ("gpuledger.cli.commands.line:line", LOOK, "List pending asks in the order that they deserve."),
    "events": ("gpuledger.cli.commands.events:events", LOOK, "Print the log, or follow it."),
    "ask": ("gpuledger.cli.commands.allocations:ask", ALLOCATE, "Record a pending ask."),
    "allocate": ("gpuledger.cli.commands.allocations:allocate", ALLOCATE, "Grant an ask."),
    "prebind": ("gpuledger.cli.commands.allocations:prebind", ALLOCATE, "Announce a side effect or the bind."),
    "bind": ("gpuledger.cli.commands.allocations:bind", ALLOCATE, "Record that a workload was bound."),
    "rollback": ("gpuledger.cli.commands.allocations:rollback", ALLOCATE, "Give back a grant whose bind failed."),
    "undo": ("gpuledger.cli.commands.allocations:undo", ALLOCATE, "Record that a step was undone."),
    "evict": ("gpuledger.cli.commands.allocations:evict", ALLOCATE, "Ask for a workload to be stopped."),
    "release": ("gpuledger.cli.commands.allocations:release", ALLOCATE, "Record that a workload is gone."),
    "adopt": ("gpuledger.cli.commands.allocations:adopt", ALLOCATE, "Record a workload that already runs."),
    "application": ("gpuledger.cli.commands.inventory:application", ALLOCATE, "Declare, grant and end gangs."),
    "batch": ("gpuledger.cli.commands.raw:batch", ALLOCATE, "Run a file of commands."),
    "apply": ("gpuledger.cli.commands.files:apply", INVENTORY, "Declare nodes and queues from a file."),
    "node": ("gpuledger.cli.commands.inventory:node", INVENTORY, "Declare, register, cordon and remove nodes."),
    "device": ("gpuledger.cli.commands.inventory:device", INVENTORY, "Mark devices healthy or not."),
    "queue": ("gpuledger.cli.commands.queues:queue", INVENTORY, "Declare, close, open and remove queues."),
    "who": ("gpuledger.cli.commands.history:who", AUDIT, "Show who held a device, and when."),
    "history": ("gpuledger.cli.commands.history:history", AUDIT, "Tell what happened to one thing."),
    "usage": ("gpuledger.cli.commands.history:usage", AUDIT, "Sum GPU time by team, model and month."),
    "report": ("gpuledger.cli.commands.reports.group:report", AUDIT, "Say where the GPUs went."),
    "rates": ("gpuledger.cli.commands.statements:rates", AUDIT, "Show and set the prices of GPU time."),
    "statement": ("gpuledger.cli.commands.statements:statement", AUDIT, "Show what each queue owes, or close a month."),
    "diff": ("gpuledger.cli.commands.moments:diff", AUDIT, "Compare two moments."),
    "conflicts": ("gpuledger.cli.commands.history:conflicts", AUDIT, "List double uses of devices."),
    "import": (
        "gpuledger.cli.commands.files:imports",
        AUDIT,
        "Load a cluster's history from Slurm, Prometheus or a trace.",
    ),
    "migrate": ("gpuledger.cli.commands.serve:migrate", ADMINISTER, "Create or update the tables, and serve nothing."),
    "bootstrap": ("gpuledger.cli.commands.bootstrap:bootstrap", ADMINISTER, "Prepare Secrets and a database."),
    "token": ("gpuledger.cli.commands.tokens:token", ADMINISTER, "Make, list and revoke tokens."),
    "login": ("gpuledger.cli.commands.login:login", ADMINISTER, "Sign in through the ledger's single sign-on."),
    "logout": ("gpuledger.cli.commands.login:logout", ADMINISTER, "Forget that login."),
    "verify": ("gpuledger.cli.commands.audit.verify:verify", AUDIT, "Audit a server, a database or an export."),
    "checkpoint": ("gpuledger.cli.commands.audit.verify:checkpoint", AUDIT, "Print the head of the log, signed."),
    "replay": ("gpuledger.cli.commands.audit.replay:replay", AUDIT, "Replay a log offline, also under other quotas."),
    "export": ("gpuledger.cli.commands.audit.backup:export", AUDIT, "Write the log to a file."),
    "restore": ("gpuledger.cli.commands.audit.backup:restore", ADMINISTER, "Load an export into an empty cluster."),
    "archive": ("gpuledger.cli.commands.audit.archive:archive", ADMINISTER, "Move old events out of Postgres."),
    "rebuild": ("gpuledger.cli.commands.audit.verify:rebuild", ADMINISTER, "Make the projections anew from the log."),
    "cluster": ("gpuledger.cli.commands.inventory:cluster", ADMINISTER, "List, create and delete clusters."),
    "pause": ("gpuledger.cli.commands.inventory:pause", ADMINISTER, "Stop all new grants."),
    "resume": ("gpuledger.cli.commands.inventory:resume", ADMINISTER, "Grant again."),
    "api": ("gpuledger.cli.commands.raw:api", ADMINISTER, "Send any request to the API."),
}
