"""The `types` of a domain file."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, get_args

from sayso.errors import SourceError, suggest
from sayso.sources.formats.value_lists import read_value_list
from sayso.sources.inference import ISO_DURATION
from sayso.sources.material import Name
from sayso.sources.yaml_nodes import Node
from sayso.values.pattern import check_pattern
from sayso.values.registry import build_types
from sayso.values.specs import (
    CustomSpec,
    DateTimeSpec,
    DurationSpec,
    ListSpec,
    MoneySpec,
    NumberSpec,
    PatternSpec,
    Shape,
    TypeSpec,
)

_KINDS = ("values", "number", "money", "duration", "datetime", "pattern", "custom")
# A later built-in type gives way to a declared one, so that every released file still opens.
_RESERVED = ("number", "duration", "text", "money", "percent", "datetime")
# Of each unit, to tell which bound is the larger. The month and year are the calendar's mean.
_SECONDS = (31_556_952, 2_629_746, 604_800, 86_400, 3600, 60, 1)


def read_type(name: str, node: Node, language: str) -> tuple[TypeSpec, list[Name]]:
    """The type, and its values' names if it is a list."""
    if name in _RESERVED:
        raise SourceError(f"'{name}' is a built-in type. Give yours another name.", node.key_where)
    entries = node.mapping(f"the type '{name}'", (*_KINDS, "open"))
    kinds = [kind for kind in _KINDS if kind in entries]
    if len(kinds) != 1 or ("open" in entries and kinds != ["values"]):
        raise SourceError(
            f"the type '{name}' needs exactly one of: {', '.join(_KINDS)}. "
            "Only 'values' may have 'open' beside it.",
            node.key_where,
        )
    if "values" in entries:
        spec = ListSpec({}, open=node.get("open").flag("'open'"))
        return spec, list(_names(name, entries["values"]))
    return _spec(name, kinds[0], entries[kinds[0]], language), []


def _spec(name: str, kind: str, body: Node, language: str) -> TypeSpec:
    match kind:
        case "number":
            body.mapping("'number'", ("min", "max", "integer"))
            return NumberSpec(*_bounds(body), body.get("integer").flag("'integer'"))
        case "money":
            body.mapping("'money'", ("min", "max"))
            low, high = _bounds(body)
            return MoneySpec(min=low, max=high)
        case "duration":
            return _duration(body, language)
        case "datetime":
            return _datetime(body)
        case "pattern":
            try:
                check_pattern(pattern := body.text("a pattern"))
            except ValueError as error:
                raise body.error(f"the pattern of '{name}' cannot be used: {error}") from error
            return PatternSpec(pattern)
    if not body.flag("'custom'"):
        raise body.error("'custom' can only be true. For another kind of type, remove it.")
    return CustomSpec()


def _names(type_name: str, node: Node) -> Iterator[Name]:
    if isinstance(node.value, str):
        yield from () if node.is_blank else read_value_list(node.path(), type_name)
        return
    for item in node.value if isinstance(node.value, list) else [node]:
        if not isinstance(item.value, dict):
            yield Name(item.text("a value"), item.text("a value"), item.where)
            continue
        for value, others in item.value.items():
            yield Name(value, value, others.key_where)
            if isinstance(others.value, dict):
                others.mapping(f"the value '{value}'", ("label", "names"))
                if not (label := others.get("label")).is_blank:
                    yield Name(value, label.text("a label"), label.where, is_label=True)
                others = others.get("names")
            for other in others.items(f"the names of '{value}'"):
                yield Name(value, other.text("a name"), other.where)


def _bounds(node: Node) -> tuple[Decimal | None, Decimal | None]:
    low, high = node.get("min").number("'min'"), node.get("max").number("'max'")
    if low is not None and high is not None and low > high:
        raise _swapped(node)
    return low, high


def _swapped(node: Node) -> SourceError:
    low, high = node.get("min").value, node.get("max").value
    return node.error(f"'min' ({low}) is above 'max' ({high}). Swap them.")


def _duration(node: Node, language: str) -> DurationSpec:
    node.mapping("'duration'", ("min", "max"))
    low, high = (_iso_duration(node.get(key), f"'{key}'", language) for key in ("min", "max"))
    if low and high and _seconds(low) > _seconds(high):
        raise _swapped(node)
    return DurationSpec(min=low, max=high)


def _iso_duration(node: Node, what: str, language: str) -> str | None:
    if node.is_blank:
        return None
    if ISO_DURATION.fullmatch((text := node.text(what)).upper()):
        return text.upper()
    read = build_types({"": DurationSpec()}, language)[""].resolve(text, None)
    if not isinstance(read.value, str) or read.doubt:
        raise node.error(
            f"{what} is not one clear duration: '{text}'. Write it in ISO 8601, such as PT5M or "
            f"P2D, or with its unit's whole name in the domain's language ({language})."
        )
    return read.value


def _seconds(iso: str) -> Decimal:
    counts = ISO_DURATION.fullmatch(iso)
    assert counts
    return Decimal(sum(Decimal(n) * s for n, s in zip(counts.groups(0), _SECONDS, strict=True)))


def _datetime(node: Node) -> DateTimeSpec:
    settings: dict[str, Any] = {}
    node.mapping("'datetime'", ("prefer", "shapes"))
    if not (prefer := node.get("prefer")).is_blank:
        settings["prefer"] = _choice(prefer, "a direction", ("past", "future"))
    if not (shapes := node.get("shapes")).is_blank:
        known = get_args(Shape)
        chosen = {_choice(item, "a shape", known) for item in shapes.items("'shapes'")}
        if not chosen:
            raise shapes.error(f"'shapes' is empty. Choose from: {', '.join(known)}.")
        settings["shapes"] = tuple(shape for shape in known if shape in chosen)
    return DateTimeSpec(**settings)


def _choice(node: Node, what: str, known: tuple[str, ...]) -> str:
    if (word := node.text(what).lower()) not in known:
        raise node.error(f"'{word}' is not {what}. {suggest(word, known)}")
    return word
