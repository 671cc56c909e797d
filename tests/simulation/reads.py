"""The few reads that a scheduler makes. As from the projections, any replica answers with all that is committed."""

from datetime import datetime
from urllib.parse import parse_qsl, unquote

import msgspec

from ledger.core.explanation.explain import explain_ask, explain_gang, not_waiting
from ledger.core.model.refusals import NotFound
from ledger.core.model.views import Page
from ledger.core.rules.recall import allocations_from
from ledger.core.state import to_views
from ledger.log import chain
from ledger.log.keys import index_key
from ledger.log.replay import Replay
from tests.support.ledgers import lines


class Reads:
    def __init__(self, store):
        self._store, self._replay = store, Replay()

    def answer(self, scope):
        """The status, headers and body."""
        if not self._store.up:
            return 503, {}, b""
        if not self._store.contains(self._replay.position):
            self._replay = Replay()
        self._replay.feed(self._store.stored[self._replay.state.seq :])
        path = [unquote(part) for part in scope["raw_path"].decode().split("/")[4:]]
        view = self._view(self._replay.state, path, dict(parse_qsl(scope["query_string"].decode())))
        if view is None:
            return 404, {}, msgspec.json.encode(NotFound(scope["path"]).problem())
        return 200, {}, msgspec.json.encode(view)

    def _view(self, state, path, query):
        match path:
            case ["state"]:
                return to_views.state_view(state, self._replay.hash)
            case ["schedulers", name]:
                return state.schedulers.get(name)
            case ["allocations", id]:
                one = allocations_from(chain.decode(body) for _, body in self._about(id)).get(id)
                return one and to_views.allocation_view(one)
            case ["allocations", id, "explain"]:
                return explain_ask(state, id) if id in state.allocations else not_waiting(id, state.seq, "released")
            case ["applications", id, "explain"]:
                return explain_gang(state, id) if id in state.applications else None
            case ["events"]:
                since, types = datetime.fromisoformat(query["from"]), query["type"].split(",")
                events = [event for event in lines(self._about(query["allocation"])) if event["type"] in types]
                return Page([one for one in events if datetime.fromisoformat(one["time"]) >= since], None, state.seq)
        raise NotImplementedError(path)

    def _about(self, id):
        key = index_key(id)
        return [one for one, subject in zip(self._store.stored, self._store.subjects, strict=True) if subject == key]
