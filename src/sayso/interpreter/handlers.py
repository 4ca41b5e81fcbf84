"""An application's function for an intent, checked against the model's schema."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import partial
from typing import Any, Literal, get_origin

from sayso.domain.annotations import choices_of, item_of, members_of
from sayso.domain.schema import Schema
from sayso.errors import SaysoError, suggest
from sayso.interpreter.reply import Command
from sayso.languages import Language, load_language
from sayso.values.dates.shapes import Interval, Repeat
from sayso.values.money import Money
from sayso.values.numbers.length import from_iso
from sayso.values.specs import (
    CustomSpec,
    DateTimeSpec,
    DurationSpec,
    ListSpec,
    NumberSpec,
    PlainSpec,
    TypeSpec,
)

Convert = Callable[[Any], Any]

_PLAIN_TYPES: dict[str, tuple[type, ...]] = {
    "money": (Money,),
    "percent": (Decimal,),
    "ordinal": (int,),
}
_SHAPES = {"day": date, "moment": datetime, "span": Interval, "open": Interval, "repeat": Repeat}
_BY_NAME = (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)


class Handler:
    def __init__(
        self,
        function: Callable[..., Any],
        schema: Schema,
        intent: str,
        may_ignore_slots: bool = False,
    ) -> None:
        self.function = function
        self._title = f"{name_of(function)}(), for '{intent}',"
        self._schema, self._intent = schema, schema.intents[intent]
        self._converters: dict[str, Convert] = {}
        self._empty_lists: list[str] = []  # repeating slots that have no default
        self._command_names: list[str] = []

        parameters = self._parameters()
        takes_the_rest = False
        for parameter in parameters:
            if parameter.kind is parameter.VAR_KEYWORD:
                takes_the_rest = True
            else:
                self._accept(parameter)
        absent = [slot for slot in self._intent.slots if slot not in self._converters]
        self._ignored = [] if takes_the_rest else absent
        if self._ignored and not may_ignore_slots:
            names = ", ".join(absent)
            raise self._error(f"would ignore {names}. Add a parameter for each, or **slots.")

    def __call__(self, command: Command) -> Any:
        return self.function(**self.arguments(command))

    def arguments(self, command: Command) -> dict[str, Any]:
        """Each value as its parameter is annotated. One that cannot be is refused."""
        arguments: dict[str, Any] = {slot: [] for slot in self._empty_lists}
        for slot, value in command.values.items():
            if slot in self._ignored:
                continue
            convert = self._converters.get(slot, _unchanged)
            repeats = self._intent.slots[slot].repeats
            arguments[slot] = [convert(item) for item in value] if repeats else convert(value)
        return arguments | dict.fromkeys(self._command_names, command)

    def _error(self, problem: str) -> SaysoError:
        return SaysoError(f"{self._title} {problem}")

    def _parameters(self) -> Iterable[inspect.Parameter]:
        lazy = inspect.isgeneratorfunction, inspect.isasyncgenfunction
        if any(is_lazy(self.function) for is_lazy in lazy):
            raise self._error("would not run when called. Use return in place of yield.")
        try:
            return inspect.signature(self.function, eval_str=True).parameters.values()
        except NameError as error:
            raise self._error(f"has an unknown annotation: {error}. Import it.") from error

    def _accept(self, parameter: inspect.Parameter) -> None:
        name, slots = parameter.name, self._intent.slots
        has_default = parameter.default is not parameter.empty
        if parameter.kind not in _BY_NAME:
            raise self._error(f"takes '{name}' by position. Slots are passed by name.")
        if name not in slots:
            if parameter.annotation is Command:
                self._command_names.append(name)
            elif not has_default:
                raise self._error(f"takes '{name}', which is not a slot. {suggest(name, slots)}")
            return
        if not has_default and name not in self._intent.required:
            if not slots[name].repeats:
                raise self._error(f"needs a default for '{name}', which is optional: {name}=None.")
            self._empty_lists.append(name)
        self._converters[name] = self._converter(name, parameter.annotation)

    def _converter(self, name: str, annotation: Any) -> Convert:
        slot = self._intent.slots[name]
        spec = self._schema.types[slot.type]
        members = members_of(annotation)
        wanted = " | ".join(kind.__name__ for kind in _python_types(spec))
        if slot.repeats and object not in members:
            members = [m for item in filter(None, map(item_of, members)) for m in members_of(item)]
        if members and (convert := _conversion(spec, members, self._schema.language)):
            return convert
        wanted = f"list[{wanted}]" if slot.repeats else wanted
        given = inspect.formatannotation(annotation)
        raise self._error(f"takes '{name}' as {given}, but the slot gives {wanted}. Use that.")


def name_of(function: object) -> str:
    return getattr(function, "__name__", "the function")


def _python_types(spec: TypeSpec) -> tuple[type, ...]:
    if isinstance(spec, DateTimeSpec):
        return tuple(dict.fromkeys(_SHAPES[shape] for shape in spec.shapes))
    if isinstance(spec, PlainSpec):
        return _PLAIN_TYPES.get(spec.name, (str,))
    if isinstance(spec, CustomSpec):
        return (object,)
    return (Decimal,) if isinstance(spec, NumberSpec) else (str,)


def _conversion(spec: TypeSpec, members: Sequence[Any], language: str) -> Convert | None:
    """How each of a type's values becomes one of `members`, if each can."""
    kinds = _python_types(spec)
    classes = tuple(member for member in members if type(member) is type)
    if isinstance(spec, CustomSpec) or all(
        issubclass(kind, classes) or kind in members for kind in kinds
    ):
        return _unchanged
    if int in members and isinstance(spec, NumberSpec) and spec.integer:
        return int
    if float in members and kinds == (Decimal,):
        return float
    if timedelta in members and isinstance(spec, DurationSpec):
        return partial(_as_timedelta, language=load_language(language))
    choices = {text: value for member in members for text, value in choices_of(member).items()}
    if choices and all(text in choices for text in _texts(spec)):
        return partial(_chosen, choices, any(get_origin(member) is Literal for member in members))
    return None


def _chosen(choices: dict[str, Any], is_literal: bool, value: Any) -> Any:
    """A request's own list may hold more than a `Literal` of texts names."""
    if isinstance(value, str):
        return choices.get(value, value) if is_literal else choices[value]
    return choices[str(int(value))]


def _texts(spec: TypeSpec) -> Iterable[str | None]:
    """Each value that a type can have. None stands for those that cannot be listed."""
    if isinstance(spec, ListSpec) and not spec.open:
        return spec.values
    if isinstance(spec, NumberSpec) and spec.integer and None not in (spec.min, spec.max):
        return map(str, range(int(spec.min or 0), int(spec.max or 0) + 1))
    return [None]


def _as_timedelta(iso: str, language: Language) -> timedelta:
    """A month has no fixed length, and is not guessed at."""
    months, seconds = from_iso(iso)
    if months or seconds >= timedelta.max.total_seconds():
        raise SaysoError(language.say("described", "no_fixed_length"))
    return timedelta(seconds=float(seconds))


def _unchanged(value: Any) -> Any:
    return value
