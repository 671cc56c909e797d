"""Names in place of the ids of allocations, as far as the visitor may know them."""

import re
from collections.abc import Iterable
from datetime import tzinfo

from msgspec import Struct

from api.console import words, zones
from ledger.core.model.values import ROOT
from projections.read_models import allocations
from projections.read_models.reading import Reading

_ID = re.compile(r"(?<![\w/.:-])[A-Za-z0-9](?:[A-Za-z0-9._:-]*[A-Za-z0-9_-])?(?![\w/])")
_BEFORE_AN_ID = re.compile(r"(^|, |own: |\b(and|[Bb]ehind|beside|because of|for|Member|with) )\Z")
_AFTER_AN_ID = re.compile(r"\Z|[,.:]| (and|can never|cannot|does not|evicted|fits|gone|is|until|waits)\b")


def _stands_as_an_id(match: re.Match[str]) -> bool:
    """An id such as `a` or `1` is also a word of many sentences, and only the words around it tell which it is."""
    if not (match[0].isalpha() or match[0].isdigit()):
        return True
    text, (start, end) = match.string, match.span()
    return bool(_BEFORE_AN_ID.search(text, max(0, start - 12), start) and _AFTER_AN_ID.match(text, end))


class Names(Struct, frozen=True):
    """`known` has the allocations that the visitor may open."""

    known: dict[str, str | None]
    zone: tzinfo

    def of(self, id: str) -> str:
        return words.shortened(self.known.get(id) or id)

    def told(self, sentence: str) -> str:
        """One of the ledger's sentences, with names, and with times in the zone."""

        def named(match: re.Match[str]) -> str:
            return self.of(match[0]) if match[0] in self.known and _stands_as_an_id(match) else match[0]

        sentence = zones.localised(sentence, self.zone)
        return _ID.sub(named, sentence) if self.known else sentence


class Viewer(Struct, frozen=True):
    """What the words shown depend on: the queue that the visitor is limited to, and the zone."""

    queue: str | None
    zone: tzinfo

    async def names(self, look: Reading, ids: Iterable[str | None]) -> Names:
        wanted = {id for id in ids if id}
        return Names(await allocations.names(look, wanted, self.queue or ROOT) if wanted else {}, self.zone)
