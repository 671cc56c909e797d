"""Ids for a table's jobs and teams, whose names may be any text. None depends on the order of the rows."""

import hashlib
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field

from gpuledger.sources.files.table import Row, quoted
from ledger.core.model import limits
from ledger.core.model.values import ID_PATTERN, QUEUE_PATTERN, ROOT

_ID, _QUEUE = re.compile(ID_PATTERN), re.compile(QUEUE_PATTERN)
# Leaves room in an id for a digest, a time and the number of a member.
_LONGEST_STEM = 200


def composed(name: str) -> str:
    """An accent may be saved with its letter or after it."""
    return unicodedata.normalize("NFC", name)


def job_id(name: str, start: str | None = None) -> str:
    """`start` tells apart the jobs of one name."""
    fits = _ID.match(name) and len(name) <= (_LONGEST_STEM if start else limits.ID_LENGTH)
    return (name if fits else _respelled(name)) + (f"-{start}" if start else "")


def _respelled(name: str) -> str:
    """With a digest, since `a (1)` and `a [1]` have the same letters, and names in other scripts have none."""
    parted = unicodedata.normalize("NFKD", name)
    letters = "_".join(re.findall(r"[A-Za-z0-9]+", "".join(one for one in parted if not unicodedata.combining(one))))
    digest = hashlib.sha256(name.encode()).hexdigest()[:10]
    return f"{letters[:_LONGEST_STEM]}-{digest}".removeprefix("-")


@dataclass
class Teams:
    """The queues that the values of one `column` stand for."""

    column: str | None
    respelled: dict[str, str] = field(default_factory=dict)
    """The queue of each team whose name cannot be a queue's."""

    _first: dict[str, tuple[str, int]] = field(default_factory=dict)

    def queue_and_labels(self, row: Row) -> tuple[str, dict[str, str]]:
        """A team that is respelled keeps its spelling in a label, which is named as the column."""
        if self.column is None or (team := row.text(self.column)) is None:
            return ROOT, {}
        # A column of team numbers with a gap in it comes back from pandas as 7.0, which is not the queue 0 under 7.
        team = team.removesuffix(".0") if team.removesuffix(".0").isdigit() else team
        team, labels = " ".join(composed(team).split()), {}
        if not _QUEUE.match(path := f"{ROOT}.{team}"):
            if not _QUEUE.match(path := path.replace(" ", "_")):
                path = f"{ROOT}.{_respelled(team)}"
            self.respelled[team], labels = path, {self.column: team}
        other, number = self._first.setdefault(path, (team, row.number))
        if other != team:
            remedy = "If they are one team, spell them alike. If not, rename one"
            raise row.bad(self.column, f"whose queue would be {path}, like {quoted(other)} in row {number}. {remedy}")
        return path, labels

    def account(self, guessed: Counter[str], remarks: list[str]) -> None:
        guessed["teams' queues, respelled"] += len(self.respelled)
        remarks += [f"The queue of {quoted(team)} is {path}." for team, path in sorted(self.respelled.items())[:10]]
