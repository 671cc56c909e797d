"""The top of the command tree: finds a command in the table, runs it, and turns errors into exit codes."""

import io
import os
import signal
import sys
from copy import copy
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup
from typer.models import CommandInfo

from gpuledger.cli.exits import exit_code, report
from gpuledger.cli.table import COMMANDS, HEADINGS
from ledger.core.model.refusals import LedgerError


def load(name: str, subcommand: str | None = None) -> Any:
    """Of a group that has `subcommand`, only that is built: each takes milliseconds."""
    module, _, attribute = COMMANDS[name][0].partition(":")
    target = getattr(import_module(module), attribute)
    holder = typer.Typer(add_completion=False, rich_markup_mode=None)
    if not isinstance(target, typer.Typer):
        holder.command(name)(target)
    elif len(target.registered_commands) == 1 and target.registered_commands[0].name in (None, name):
        # A command that brings settings of its own, not a group of one.
        holder.registered_commands.append(target.registered_commands[0])
        holder.registered_commands[0].name = name
    else:
        group = copy(target)
        named = [each for each in target.registered_commands if subcommand == _name_of(each)]
        group.registered_commands = named or target.registered_commands
        holder.add_typer(group, name=name, no_args_is_help=True)
    return typer.main.get_group(holder).commands[name]


def _name_of(command: CommandInfo) -> str:
    return command.name or getattr(command.callback, "__name__", "")


class _Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """Only a name and a summary, which is all that completion needs."""
        return TyperCommand(cmd_name, help=COMMANDS[cmd_name][2]) if cmd_name in COMMANDS else None

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        if args[0] in COMMANDS:
            return args[0], load(args[0], *() if ctx.resilient_parsing else args[1:2]), args[1:]
        from difflib import get_close_matches

        if not ctx.resilient_parsing and (near := get_close_matches(args[0], COMMANDS)):
            ctx.fail(f"No such command {args[0]!r}. Did you mean {' or '.join(map(repr, near))}?")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, COMMANDS), default=0)
        sections: dict[str, list[tuple[str, str]]] = {heading: [] for heading in HEADINGS}
        for name, (_, heading, summary) in COMMANDS.items():
            sections.setdefault(heading, []).append((name.ljust(width), summary))
        for heading, rows in sections.items():
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows)

    def invoke(self, ctx: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except LedgerError as error:
            report(error)
            raise typer.Exit(exit_code(error)) from None
        except BrokenPipeError:
            # The reader has seen enough. Python flushes once more on its way out, which must not complain either.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise typer.Exit(128 + signal.SIGPIPE) from None


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"gpuledger {version('gpu-ledger')}")
        raise typer.Exit


app = typer.Typer(
    cls=_Commands,
    no_args_is_help=True,
    rich_markup_mode=None,
    # Typer's tracebacks can show local variables, and with them a token or a database password.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
    epilog="Exit status: 0 done, 1 refused or a check failed, 2 wrong usage or bad input, 3 server unreachable.",
)


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    """An append-only ledger of GPU allocations. `gpuledger COMMAND --help` shows a command's options and examples."""
