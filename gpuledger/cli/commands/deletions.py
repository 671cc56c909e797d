"""`gpuledger cluster delete` and `gpuledger cluster deletions`. Only running one loads the server's libraries."""

import os
import pwd
import socket
from typing import Annotated

from typer import Argument, Option

from gpuledger.cli.options import Json
from gpuledger.cli.tables import fields, show_list
from gpuledger.output import note, print_json, say
from gpuledger.plurals import counted
from ledger.core.model.values import rfc3339


def _system_user() -> str:
    """From the process and not its environment. A container's user may have no name."""
    try:
        user = pwd.getpwuid(os.getuid()).pw_name
    except KeyError:
        user = str(os.getuid())
    return f"{user}@{socket.gethostname()}"


def delete(
    name: Annotated[str, Argument(show_default=False)],
    head: Annotated[str, Option(metavar="SEQ:HASH", help="The seq and hash that `gpuledger status` shows for it.")],
    database_url: Annotated[str, Option(metavar="URL", help="The database, as the owner of the ledger's tables.")],
    as_json: Json = False,
) -> None:
    """Delete a paused cluster with all its history, for good, and revoke its tokens. `default` is emptied.

    If it is stopped, run it again. Exports and backups are not deleted.

    \b
    Example:
      gpuledger cluster delete lab --head 5120:9f86d081... --database-url postgresql://owner@db/ledger
    """
    from gpuledger.cli.commands.audit.heads import position_of
    from gpuledger.cli.commands.audit.sources import checked_name, on_database
    from gpuledger.deletion import deleting

    wanted = checked_name("NAME", name), position_of(head), _system_user()
    done = on_database(database_url, "Deleting", deleting.delete, *wanted)
    if as_json:
        print_json(done)
        return
    one = done.deletion
    who = f"at {rfc3339(one.deleted_at)} by {one.system_user} as {one.role}"
    if done.outcome == "already_done":
        say(f"Already done: cluster {name} was deleted at that head {who}. Nothing else was deleted.")
        return
    if done.outcome == "finished":
        say(f"Finished the deletion that was begun {who}.")
    what = f"{counted(one.events, 'events')} deleted, {counted(one.tokens_revoked, 'tokens')} revoked"
    say(f"{'Emptied' if name == 'default' else 'Deleted'} cluster {name}: {what}.")
    note("Its exports and backups are not deleted.")
    if one.archive:
        note(f"Neither is its archive, in {one.archive}.")


def deletions(
    database_url: Annotated[str, Option(metavar="URL", help="The database, as any role that may read its tables.")],
    as_json: Json = False,
) -> None:
    """List who deleted which cluster, oldest first. One without `finished_at` still has rows: delete it again.

    \b
    Example:
      gpuledger cluster deletions --database-url postgresql://ledger@db/ledger
    """
    from gpuledger.cli.commands.audit.sources import on_database
    from gpuledger.deletion import deleting

    columns = fields(
        "cluster", "events", "tokens_revoked", "role", "system_user", "deleted_at", "finished_at", "head", "archive"
    )
    show_list(on_database(database_url, "Listing", deleting.listed), columns, as_json)
