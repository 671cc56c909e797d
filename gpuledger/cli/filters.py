"""A list's filter as options."""

from collections.abc import Callable, Collection
from contextlib import nullcontext
from dataclasses import make_dataclass
from typing import Annotated, Any

from typer import Option

from gpuledger.cli.options import Command, gathered, pairs
from ledger.core.model.filters import Filter, Pairs, offered
from ledger.core.model.values import ActorName, Id, QueuePath, Text, Time

Wanted = dict[str, Any]
"""Keyword arguments for the client's method."""

_METAVARS: dict[Any, str] = {Id | None: "ID", ActorName | None: "NAME", QueuePath | None: "PATH", Text | None: "TEXT"}


def filtered(filter: type[Filter], but: Collection[str] = ()) -> Callable[[Command], Command]:
    """Give a command an option for each field of the filter, in place of its parameter `wanted`.

    The fields named in `but` are left to the command, and the window to `windowed`.
    """
    options = [
        (one.name, _option(one.encode_name.replace("_", "-"), kind, description), None)
        for one, kind, description in offered(filter)
        if one.name not in but and kind != Time | None
    ]
    group = make_dataclass(filter.__name__, options)
    return gathered("wanted", group, lambda given: nullcontext(_keywords(vars(given))), in_place=True)


def _option(flag: str, kind: Any, help: str) -> Any:
    if kind == Pairs:
        return Annotated[list[str] | None, Option(f"--{flag}", "-l", metavar="K=V", help=help)]
    if kind == bool | None:
        return Annotated[bool | None, Option(f"--{flag}/--not-{flag}", help=help)]
    metavar = _METAVARS.get(kind)
    return Annotated[str | None if metavar else kind, Option(f"--{flag}", metavar=metavar, help=help)]


def _keywords(given: dict[str, Any]) -> Wanted:
    return {name: pairs("--label", value) if name == "labels" else value for name, value in given.items()}
