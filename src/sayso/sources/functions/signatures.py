"""A function's signature and docstring as an intent."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import docstring_parser

from sayso.domain.annotations import item_of, members_of, schema_of
from sayso.domain.tools import Json
from sayso.errors import Location, SourceError, suggest
from sayso.sources.functions.declarations import Declarations, UncarriedError

_TYPES = "str, int, float, Decimal, bool, date, datetime, timedelta, Money, a Literal or an Enum"


def intent_of(
    function: Callable[..., Any],
    settings: Mapping[str, Any],
    declarations: Declarations,
    where: Location,
) -> Json:
    try:
        parameters = inspect.signature(function, eval_str=True).parameters
        schemas = {name: schema_of(each.annotation) for name, each in parameters.items()}
    except NameError as error:
        raise SourceError(f"an annotation is unknown: {error}. Import it.", where) from error
    docstring = docstring_parser.parse(inspect.getdoc(function) or "")
    about = {each.arg_name: each.description for each in docstring.params}
    named, slots, required = settings.get("slots", {}), {}, []
    for name in named.keys() - parameters.keys():
        raise SourceError(f"'{name}' is no parameter. {suggest(name, parameters)}", where)
    for name, parameter in parameters.items():
        annotation, is_required = parameter.annotation, parameter.default is parameter.empty
        if _is_command(annotation):
            continue
        if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            raise SourceError(f"'{parameter}' cannot be passed by name. Name each slot.", where)
        schema = {"description": about.get(name)} | schemas[name]
        required += [name] * is_required
        if name in named:
            repeats = any(item_of(each) is not None for each in members_of(annotation))
            kind = [named[name]] if repeats and isinstance(named[name], str) else named[name]
            slots[name] = {"type": kind, "description": schema["description"] or None}
            continue
        try:
            slots[name] = declarations.slot(name, schema, {}, is_required, where)
        except UncarriedError as error:
            if is_required:
                raise SourceError(
                    f"no slot can hold '{parameter}'. Annotate it as {_TYPES}, or a list of one. "
                    f"Or name its type: slots={{'{name}': 'TYPE'}}.",
                    where,
                ) from error
            declarations.notes.append(
                f"{where}: no slot can hold '{name}', so it keeps its default."
            )
    summary = (docstring.description or "").partition("\n\n")[0].strip()
    return {"description": summary, **settings, "slots": slots, "required": required}


def _is_command(annotation: object) -> bool:
    """`sayso.Command` is the interpreter's, which a source may not import."""
    name = getattr(annotation, "__name__", None)
    return name == "Command" and annotation.__module__.startswith("sayso.")
