"""The facts of the command line, from the commands as they are built to run."""

import json

import typer

from gpuledger import errors
from gpuledger.cli import root
from gpuledger.cli.commands.hosts import OWN_FAILURE
from gpuledger.cli.exits import exit_code
from gpuledger.cli.table import COMMANDS
from gpuledger.sources.hosts.running import CANNOT_EXECUTE, NOT_FOUND
from ledger import Unreachable
from ledger.core.model.refusals import REFUSALS
from tests.surface.pins import presence

_KINDS = {"str": "text", "int": "integer", "bool": "boolean", "filename": "path", "file": "path", "directory": "path"}


def commands():
    top = typer.main.get_command(root.app)
    yield from _parameters("gpuledger", top)
    yield from (f"gpuledger | {flag}: help" for flag in top.context_settings["help_option_names"])
    for name in COMMANDS:
        yield from _command(f"gpuledger {name}", root.load(name))
    failures = {"bad input": errors.BadInput, "a failed check": errors.CheckFailed, "no server": Unreachable}
    for name, error in (failures | REFUSALS).items():
        yield f"exit status for {name}: {exit_code(error(''))}"
    for name, status in (("own failure", OWN_FAILURE), ("cannot execute", CANNOT_EXECUTE), ("not found", NOT_FOUND)):
        yield f"exit status of run for {name}: {status}"


def _command(subject, command):
    yield f"{subject}: command"
    yield from _parameters(subject, command)
    for name, inner in getattr(command, "commands", {}).items():
        yield from _command(f"{subject} {name}", inner)


def _parameters(subject, command):
    arguments = [one for one in command.params if one.param_type_name == "argument"]
    for place, argument in enumerate(arguments, 1):
        yield from _parameter(f"{subject} | argument {place} {argument.name}", argument)
    for option in command.params:
        if option not in arguments:
            name, *others = sorted(option.opts, key=lambda flag: not flag.startswith("--"))
            yield from _parameter(f"{subject} | {name}", option)
            yield from (f"{subject} | {name}: also {flag}" for flag in others)
            yield from (f"{subject} | {name}: turned off by {flag}" for flag in option.secondary_opts)


def _parameter(subject, parameter):
    word = parameter.type.name.removesuffix(" range")
    kind = "flag" if getattr(parameter, "is_flag", False) else _KINDS.get(word, word)
    many = " (many)" if parameter.multiple or parameter.nargs != 1 else ""
    default = None if parameter.default is None else json.dumps(parameter.default, default=_plain)
    yield f"{subject}: {kind}{many}{presence(parameter.required, default)}"
    yield from (f"{subject}: may be {choice}" for choice in getattr(parameter.type, "choices", ()))
    for end, words in (("min", "least"), ("max", "most")):
        if (bound := getattr(parameter.type, end, None)) is not None:
            yield f"{subject}: must be at {words} {bound}"
    variables = [parameter.envvar] if isinstance(parameter.envvar, str) else parameter.envvar or ()
    yield from (f"{subject}: read from ${variable}" for variable in variables)


def _plain(value):
    return "computed" if callable(value) else str(getattr(value, "value", value))
