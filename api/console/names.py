"""Names in place of the ids of allocations, as far as the visitor may know them."""

import re
from collections.abc import Iterable
from datetime import tzinfo

from msgspec import Struct

from api.console import words, zones
from api.console.visit import Visit
from ledger.core.model.values import ROOT
from projections.read_models import allocations

_ID = re.compile(r"(?<![\w/.:-])[A-Za-z0-9](?:[A-Za-z0-9._:-]*[A-Za-z0-9_-])?(?![\w/])")


class Names(Struct, frozen=True):
    """`known` has the allocations that the visitor may open."""

    known: dict[str, str | None]
    zone: tzinfo

    def of(self, id: str) -> str:
        return words.shortened(self.known.get(id) or id)

    def told(self, sentence: str) -> str:
        """One of the ledger's sentences, with names, and with times in the zone.

        An id that is a plain word or number may as well be a word of the sentence, so it stays.
        """

        def named(match: re.Match[str]) -> str:
            id = match[0]
            return self.of(id) if id in self.known and not (id.isalpha() or id.isdigit()) else id

        sentence = zones.localised(sentence, self.zone)
        return _ID.sub(named, sentence) if self.known else sentence


async def names_of(visit: Visit, ids: Iterable[str | None]) -> Names:
    if not (wanted := {id for id in ids if id}):
        return Names({}, visit.zone)
    async with visit.reading() as look:
        return Names(await allocations.names(look, wanted, visit.within() or ROOT), visit.zone)
