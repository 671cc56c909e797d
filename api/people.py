"""How a person is spelled in the log."""

from urllib.parse import quote


def person(issuer: str, sub: str) -> str:
    """The actor that a token names."""
    return f"{issuer}#" + quote(sub, "!$&'()*+,/:;=?@|")
