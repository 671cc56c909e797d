"""Which rules a verified token meets."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, eq=False)
class Identity:
    """Whom a verified token names, until it `ends`. `name` is the actor, and `key` the issuer's key that signed."""

    name: str
    issuer: str
    claims: dict[str, Any] = field(repr=False)
    ends: float
    key: str

    def meets(self, issuer: str | None, wanted: Mapping[str, str] | None) -> bool:
        if issuer != self.issuer or not wanted:
            return False
        # At many issuers anyone can type in any address.
        if "email" in wanted and "true" not in _values(self.claims, "email_verified"):
            return False
        return all(value in _values(self.claims, path) for path, value in wanted.items())


def _values(claims: Mapping[str, Any], path: str) -> Iterator[str]:
    """A claim as text, or each of its items. Dots lead into objects, and may also be part of a name."""
    if path in claims:
        for one in claims[path] if isinstance(claims[path], list) else [claims[path]]:
            if isinstance(one, str | int):
                yield str(one).lower() if isinstance(one, bool) else str(one)
        return
    for name, inner in claims.items():
        if isinstance(inner, dict) and path.startswith(f"{name}."):
            yield from _values(inner, path[len(name) + 1 :])
