"""An application's typed functions, which are both its domain and its handlers."""

from __future__ import annotations  # so that inspect.signature needs no late import

import inspect
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict, Unpack, overload

from sayso.errors import Location, SaysoError, SourceError, suggest
from sayso.files import FilePath
from sayso.values.base import ValueType

if TYPE_CHECKING:
    from sayso.sources.assembly import Declared
    from sayso.sources.material import Material


class Settings(TypedDict, total=False):
    """An intent's keys in a domain file. `slots` names the types that annotations cannot."""

    description: str
    slots: Mapping[str, str]
    risky: bool
    always_confirm: bool
    confirm_above: Mapping[str, Decimal | int]
    templates: Sequence[str]
    examples: Sequence[str]
    ask: Mapping[str, str]
    confirm: str


class Declaration(NamedTuple):
    function: Callable[..., Any]
    settings: Settings
    where: Location


class App:
    def __init__(
        self,
        language: str | None = None,
        types: Mapping[str, ValueType | Mapping[str, object]] | None = None,
        rules: Mapping[str, str] | None = None,
        out_of_scope: Sequence[str] = (),
        data: Sequence[FilePath] = (),
    ) -> None:
        """The arguments are a domain file's keys. A type may also be a `ValueType` of your own."""
        given = dict(types or {})
        self.types = {name: kind for name, kind in given.items() if not isinstance(kind, Mapping)}
        self.commands: dict[str, Declaration] = {}
        self.checks: dict[str, Callable[..., Any]] = {}
        self.where = _caller()
        self._types = given | {name: {"custom": True} for name in self.types}
        self._language, self._rules, self._out_of_scope = language, rules, out_of_scope
        self._data = data

    @overload
    def command[Function: Callable[..., Any]](self, name: Function, /) -> Function: ...
    @overload
    def command[Function: Callable[..., Any]](
        self, name: str | None = None, **settings: Unpack[Settings]
    ) -> Callable[[Function], Function]: ...
    def command(self, name: Any = None, **settings: Unpack[Settings]) -> Any:
        """Make a function an intent, by default of its own name. It is risky unless it says not."""
        where, known = _caller(), Settings.__annotations__
        for key in settings.keys() - known.keys():
            raise SourceError(f"a command has no setting '{key}'. {suggest(key, known)}", where)

        def register[Function: Callable[..., Any]](function: Function) -> Function:
            intent = name if isinstance(name, str) else function.__name__
            if intent in self.commands:
                raise SourceError(f"'{intent}' is a command already. Rename one of them.", where)
            self.commands[intent] = Declaration(function, {"risky": True, **settings}, where)
            return function

        return register(name) if callable(name) else register

    def check[Function: Callable[..., Any]](
        self, command: str | Callable[..., Any]
    ) -> Callable[[Function], Function]:
        """Register a function that may refuse a command before it is read back or run."""
        names = [name for name, own in self.commands.items() if command in (name, own.function)]
        if not names:
            name = getattr(command, "__name__", str(command))
            raise SaysoError(f"the app has no command '{name}'. {suggest(name, self.commands)}")

        def register(function: Function) -> Function:
            if not self.checks.keys().isdisjoint(names):
                raise SaysoError(f"'{names[0]}' has a check already. Register one for each.")
            self.checks |= dict.fromkeys(names, function)
            return function

        return register

    def read(self, language: str | None) -> tuple[Declared, Material]:
        from sayso.sources.formats import read_data
        from sayso.sources.formats.domain_file import data_paths
        from sayso.sources.functions.declarations import Declarations
        from sayso.sources.functions.signatures import intent_of
        from sayso.sources.yaml_nodes import as_node

        if not self.commands:
            raise SourceError("the app has no commands. Put @app.command on one.", self.where)
        language = language or self._language or "en"
        declarations = Declarations(self.where, language, self._types)
        for name, (function, settings, where) in self.commands.items():
            declarations.add(name, intent_of(function, settings, declarations, where), where)
        declared, material = declarations.read(
            language=language, rules=self._rules, out_of_scope=self._out_of_scope
        )
        material.add(read_data(data_paths(as_node({"data": self._data}, self.where))))
        return declared, material


def _caller() -> Location:
    """The line that called this function's caller."""
    frame = inspect.currentframe()
    frame = frame and frame.f_back and frame.f_back.f_back
    return Location(frame.f_code.co_filename, frame.f_lineno) if frame else Location("the app")
