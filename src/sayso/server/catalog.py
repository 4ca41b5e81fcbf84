"""What a model understands, for people and programs to look through."""

from itertools import islice

from msgspec.structs import asdict

from sayso.errors import SaysoError, suggest
from sayso.runtime.model import Model
from sayso.server import bodies
from sayso.text.words import MAX_TEXT_LENGTH
from sayso.values.specs import ListSpec

_FIRST_VALUES = 12


def summary(model: Model) -> bodies.ModelSummary:
    intents = {
        name: bodies.IntentSummary(
            intent.description,
            model.examples(name),
            {key: f"[{s.type}]" if s.repeats else s.type for key, s in intent.slots.items()},
            intent.required,
            intent.risky,
        )
        for name, intent in model.schema.intents.items()
    }
    lists = {name: list(islice(spec.values, _FIRST_VALUES)) for name, spec in _lists(model).items()}
    thresholds = bodies.Thresholds(**asdict(model.thresholds))
    language = model.schema.language
    return bodies.ModelSummary(model.arch, language, MAX_TEXT_LENGTH, thresholds, intents, lists)


def list_page(model: Model, request: bodies.ListRequest) -> bodies.ListPage:
    lists = _lists(model)
    if request.name not in lists:
        raise SaysoError(f"the model has no list '{request.name}'. {suggest(request.name, lists)}")
    spec, search = lists[request.name], request.search.strip().casefold()
    found = [
        bodies.ListValue(value, spec.labels.get(value, value), names)
        for value, names in spec.values.items()
        if any(search in name.casefold() for name in (value, spec.labels.get(value, ""), *names))
    ]
    return bodies.ListPage(len(found), found[int(request.offset) :][: bodies.LIST_PAGE])


def _lists(model: Model) -> dict[str, ListSpec]:
    return {name: spec for name, spec in model.schema.types.items() if isinstance(spec, ListSpec)}
