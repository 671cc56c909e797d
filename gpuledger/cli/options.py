"""Options that several commands take, and how they become the API's values."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import wraps
from typing import Annotated, Any

from typer import Option

from gpuledger.errors import BadInput
from gpuledger.sources.files import numbers
from ledger.core.model import limits

Json = Annotated[bool, Option("--json", help="Print JSON.")]
Csv = Annotated[bool, Option("--csv", help="Print CSV.")]
Limit = Annotated[int | None, Option(metavar="N", min=1, help="At most this many.")]
Labels = Annotated[list[str] | None, Option("--label", "-l", metavar="K=V", help="A label to give it. May repeat.")]
Resources = Annotated[list[str] | None, Option("--resource", metavar="NAME=N", help="As cpu_milli=4000. May repeat.")]

Command = Callable[..., None]


def gathered(
    name: str, group: type, receive: Callable[[Any], AbstractContextManager[Any]] = nullcontext, in_place: bool = False
) -> Callable[[Command], Command]:
    """Give a command the fields of the dataclass `group` as options, instead of its parameter `name`.

    Its help lists them last, or with `in_place` where that parameter stands.
    """
    options = inspect.signature(group).parameters

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**arguments: Any) -> None:
            with receive(group(**{option: arguments.pop(option) for option in options})) as value:
                command(**arguments, **{name: value})

        own = dict(inspect.signature(command, eval_str=True).parameters)
        place = list(own).index(name) if in_place else len(own)
        others = [each for each in own.values() if each.name != name]
        listed = (*others[:place], *options.values(), *others[place:])
        parameters = [each.replace(kind=each.KEYWORD_ONLY) for each in listed]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return decorate


def setting(name: str, metavar: str, help: str) -> Any:
    """An option that the environment may give too."""
    return Option(f"--{name}", envvar=f"GPULEDGER_{name.upper().replace('-', '_')}", metavar=metavar, help=help)


def file_option(name: str, help: str) -> Any:
    return setting(name, "FILE", help)


def pairs(option: str, given: Sequence[str] | None) -> dict[str, str]:
    found: dict[str, str] = {}
    for pair in given or ():
        key, equals, value = pair.partition("=")
        if not equals or not key:
            raise BadInput(f"{option} takes KEY=VALUE, not {pair!r}")
        if found.setdefault(key, value) != value:
            raise BadInput(f"{option} gives {key!r} two values")
    return found


def amounts(option: str, given: Sequence[str] | None) -> dict[str, int]:
    found = {}
    for name, text in pairs(option, given).items():
        try:
            found[name] = numbers.whole(text, limits.AMOUNT)
        except ValueError as error:
            raise BadInput(f"{option} {name} is {text!r}, {error}") from None
    return found
