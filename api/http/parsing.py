"""From a request's bytes to commands. Whatever Postgres would reject is refused here, where it harms no neighbour."""

import re
from functools import cache
from typing import Any, TypeVar, get_args

import msgspec
from msgspec import Raw, Struct

from ledger.core.model import limits
from ledger.core.model.commands import AnyCommand, Command, DeclareApplication, DeclareNode, DeclareQueue
from ledger.core.model.refusals import Invalid, Refusal, TooLarge
from ledger.core.model.statements import MONTH_PATTERN
from ledger.core.model.values import (
    CURRENCY_PATTERN,
    ID_PATTERN,
    NAME_PATTERN,
    PRICE_PATTERN,
    QUEUE_PATTERN,
    TEXT_PATTERN,
    Id,
    QueuePath,
)

T = TypeVar("T")

PLAIN_WORDS = {
    ID_PATTERN: f"an id: 1 to {limits.ID_LENGTH} of letters, digits and ._:-, starting with a letter or digit",
    QUEUE_PATTERN: f"a queue path such as root.ml.vision, of at most {limits.QUEUE_LEVELS} levels",
    NAME_PATTERN: "a name: letters, digits and ._:@+-, starting with a letter or digit",
    CURRENCY_PATTERN: "a currency's three capitals, such as USD",
    PRICE_PATTERN: 'a price as text, such as "2.50", with at most 12 digits on each side of its point',
    MONTH_PATTERN: "a month such as 2026-03",
    TEXT_PATTERN: "text without NUL or half a surrogate pair",
}
MESSAGE_LENGTH = 500
LARGE_BYTES = 1024 * 1024

_TYPES = ", ".join(sorted(str(command.__struct_config__.tag) for command in get_args(AnyCommand)))
_LEFT_OUT = (b"", b"null", b"null\n")
_SURROGATE = re.compile(rb"\\u[dD][89a-fA-F]")
_LONE_SURROGATE = re.compile(rb"(?i)\\ud[89ab]\w\w(?!\\ud[c-f])|(?<!\\ud[89ab]\w\w)\\ud[c-f]\w\w")


class Batch(Struct, forbid_unknown_fields=True):
    commands: list[Raw]
    atomic: bool = False


def explain(error: Exception) -> str:
    message = str(error)
    for pattern, words in PLAIN_WORDS.items():
        message = message.replace(f"`str` matching regex {pattern!r}", words)
    message = message.replace(" - at `$.", " at `").replace(" - at `key` in `$.", " as a key of `")
    half = MESSAGE_LENGTH // 2
    return message if len(message) <= MESSAGE_LENGTH else f"{message[:half]}…{message[-half:]}"


def decode(decoder: "msgspec.json.Decoder[T]", data: bytes | Raw) -> T:
    try:
        return decoder.decode(data)
    except msgspec.ValidationError as error:
        if str(error) == f"Expected `array` of length <= {limits.GANG_MEMBERS} - at `$.members`":
            raise TooLarge(f"A gang has at most {limits.GANG_MEMBERS} `members` in one command.") from None
        if str(error).endswith("- at `$.type`"):
            raise Invalid(f"{explain(error)}. The types are {_TYPES}.") from None
        raise Invalid(explain(error)) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Invalid(f"The body is not JSON in UTF-8: {explain(error)}") from None
    except RecursionError:
        raise Invalid("The body is nested too deeply.") from None


def or_empty(body: bytes) -> bytes:
    """For a body that may be left out. A generated Go client then sends `null`."""
    return b"{}" if body in _LEFT_OUT else body


def checked(value: str, kind: Any, name: str) -> str:
    try:
        msgspec.convert(value, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Invalid(f"`{name}`: {explain(error)}") from None
    return value


class Form:
    """A command as its own route takes it: its fields, less `type` and what the path says."""

    def __init__(self, command: type[Command]) -> None:
        self.command = command
        self.subject = next((name for name in ("path", "id", "name") if name in command.__struct_fields__), None)
        self.kind = QueuePath if self.subject == "path" else Id
        fields: list[Any] = [
            (field.name, field.type, msgspec.field(default=field.default, default_factory=field.default_factory))  # type: ignore[call-overload]
            for field in msgspec.structs.fields(command)
            if field.name != self.subject
        ]
        self.body = msgspec.defstruct(f"{command.__name__}Body", fields, kw_only=True, forbid_unknown_fields=True)
        self.replaces = command in (DeclareNode, DeclareQueue, DeclareApplication)
        self._subject: msgspec.json.Decoder[str] = msgspec.json.Decoder(self.kind)
        self._decoder = msgspec.json.Decoder(self.body)

    def parse(self, subject: str, body: bytes, overrides: dict[str, Any]) -> Command:
        fields: dict[str, Any] = {}
        try:
            if self.subject:
                fields[self.subject] = self._subject.decode(msgspec.json.encode(subject))
        except (msgspec.ValidationError, UnicodeError) as error:
            raise Invalid(f"`{self.subject}`: {explain(error)}") from None
        if self.replaces and body in _LEFT_OUT:
            raise Invalid("The body is empty, and a declaration replaces all that was declared. To mean that, send {}.")
        fields |= msgspec.structs.asdict(decode(self._decoder, or_empty(body))) | overrides
        try:
            return self.command(**fields)
        except ValueError as error:
            raise Invalid(explain(error)) from None


FORMS = {command: Form(command) for command in get_args(AnyCommand)}

_BATCH = msgspec.json.Decoder(Batch)
_COMMAND: "msgspec.json.Decoder[Command]" = msgspec.json.Decoder(AnyCommand)


@cache
def _counters() -> "tuple[msgspec.json.Decoder[Any], msgspec.json.Decoder[Any]]":
    """A struct that is read from an array keeps only as many items as it has fields, and skips the rest."""
    # msgspec checks a list's `max_length` only once it has built the list: see benchmarks/batch_limit.py.
    slots: list[Any] = [(f"slot{number}", Raw, Raw()) for number in range(limits.COMMANDS + 1)]
    outline = msgspec.defstruct("Outline", [("commands", Raw, Raw())])
    return msgspec.json.Decoder(outline), msgspec.json.Decoder(msgspec.defstruct("Slots", slots, array_like=True))


def _require_few_commands(body: bytes) -> None:
    """Millions of tiny items fit in a body, and would take thirty times its size to list."""
    outline, slots = _counters()
    commands = decode(outline, body).commands
    if bytes(memoryview(commands)[:1]) == b"[" and getattr(decode(slots, commands), f"slot{limits.COMMANDS}"):
        raise TooLarge(f"A batch has at most {limits.COMMANDS} `commands`, and this one has more.")


def without_lone_surrogates(body: bytes) -> bytes:
    """The decoder would call a whole list of commands malformed. As NUL, one is refused in its own command only."""
    if b"\\u" in body and _SURROGATE.search(body):
        return _LONE_SURROGATE.sub(rb"\\u0000", body.replace(rb"\\", rb"\u005c"))
    return body


def parse_batch(body: bytes) -> tuple[list[Command | Refusal], bool]:
    """A bad command becomes its refusal, and fails no other."""
    body = without_lone_surrogates(body)
    if len(body) > LARGE_BYTES:
        _require_few_commands(body)
    batch = decode(_BATCH, body)
    if len(batch.commands) > limits.COMMANDS:
        raise TooLarge(f"A batch has at most {limits.COMMANDS} `commands`, and this one has {len(batch.commands)}.")
    commands: list[Command | Refusal] = []
    for raw in batch.commands:
        try:
            commands.append(decode(_COMMAND, raw))
        except Refusal as refusal:
            commands.append(refusal.with_traceback(None))
    return commands, batch.atomic
