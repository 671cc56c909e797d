"""A list's filter as query parameters."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, create_model

from api.http.parameters import ActorName, Id, Label, QueuePath, Text, Time
from ledger.core.model import limits, values
from ledger.core.model.events import FACTS
from ledger.core.model.filters import EventTypes, Filter, Pairs, offered

F = TypeVar("F", bound=Filter)
M = TypeVar("M", bound=BaseModel)

TYPES = {fact.type for fact in FACTS} | {fact.type.partition(".")[0] for fact in FACTS}


def _pairs(labels: list[str]) -> Pairs:
    return tuple((key, value) for key, _, value in (label.partition("=") for label in labels))


def _types(lists: list[str]) -> EventTypes:
    types = tuple(one for given in lists for one in given.split(","))
    if unknown := set(types) - TYPES:
        raise ValueError(f"must be one of {', '.join(sorted(TYPES))}, not {min(unknown)!r}")
    return types


# A form of the console sends one text where the API has a list.
_SEVERAL = Field(max_length=limits.LABELS), BeforeValidator(lambda given: [given] if isinstance(given, str) else given)
_READ_AS: dict[Any, Any] = {
    values.Id | None: Id | None,
    values.ActorName | None: ActorName | None,
    values.QueuePath | None: QueuePath | None,
    values.Text | None: Text | None,
    values.Time | None: Time | None,
    Pairs: Annotated[list[Label], *_SEVERAL, AfterValidator(_pairs)],
    EventTypes: Annotated[list[Text], *_SEVERAL, AfterValidator(_types)],
}
"""How pydantic reads a field of each type. Booleans and choices need no entry."""


def filtered(filter: type[Filter]) -> Callable[[type[M]], type[M]]:
    """Give a model a parameter for each field of the filter, apart from those that it declares itself."""

    def decorate(model: type[M]) -> type[M]:
        fields: dict[str, Any] = {
            one.name: (_READ_AS.get(kind, kind), Field(one.default, alias=one.encode_name, description=description))
            for one, kind, description in offered(filter)
            if one.name not in model.model_fields
        }
        return create_model(model.__name__, __base__=model, __module__=model.__module__, **fields)

    return decorate


def chosen(filter: type[F], query: BaseModel, **instead: Any) -> F:
    """The filter that the parameters of a `filtered` model ask for."""
    return filter(**{one.name: getattr(query, one.name) for one, _, _ in offered(filter)} | instead)
