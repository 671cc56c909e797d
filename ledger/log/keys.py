"""Names as indexes hold them. It is apart from the tables, so that reading an export need not load SQLAlchemy."""

from hashlib import sha256


def index_key(name: str) -> str:
    """A queue's path can be longer than an index entry. This stands for it, and leaves any id as it is."""
    return name if len(name) <= 512 else f"{name[:400]}#{sha256(name.encode()).hexdigest()}"
