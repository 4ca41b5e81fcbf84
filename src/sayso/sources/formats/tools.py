"""A language model's tools, as OpenAI, Anthropic and MCP list them."""

from pathlib import Path
from typing import Any

import msgspec

from sayso.domain.tools import Json
from sayso.errors import Location, SourceError
from sayso.sources.assembly import Declared
from sayso.sources.functions.declarations import Declarations, UncarriedError
from sayso.sources.material import Material

_PARAMETERS = ("parameters", "input_schema", "inputSchema")


class _Hints(msgspec.Struct, rename="camel"):
    read_only_hint: bool | None = None
    destructive_hint: bool | None = None


class _Tool(msgspec.Struct):
    name: str
    description: str | None = None
    annotations: _Hints | None = None


class _Parameters(msgspec.Struct):
    properties: dict[str, Any] = {}
    required: list[str] = []


def tools_in(content: Any) -> list[Any]:
    """The tools of a list, a request's body or an MCP reply. Empty if it is other JSON."""
    for key in ("result", "tools", "functions"):
        content = content.get(key, content) if isinstance(content, dict) else content
    items = content if isinstance(content, list) else [content]
    records = (item for item in items if isinstance(item, dict) and "text" not in item)
    is_tools = any(
        each.get("type") == "function" or ("name" in each and each.keys() & _PARAMETERS)
        for each in records
    )
    return items if is_tools else []


def read_tools(items: list[Any], path: Path, language: str) -> tuple[Declared, Material]:
    declarations = Declarations(Location(path), language)
    for number, item in enumerate(items, 1):
        item = item.get("function", item) if isinstance(item, dict) else item
        where = Location(f"{path}, tool {number}")
        try:
            has_parameters = not item.keys().isdisjoint(_PARAMETERS)
            if not has_parameters and item.get("type", "function") != "function":
                declarations.notes.append(f"{where}: left out, since its provider runs it.")
            else:
                _add(declarations, item, path)
        except msgspec.ValidationError as error:
            raise SourceError(f"this is not a tool: {error}. Mend it.", where) from error
        except (TypeError, AttributeError, LookupError, ArithmeticError) as error:
            raise SourceError("this is not a tool in valid JSON Schema. Mend it.", where) from error
    return declarations.read()


def _add(declarations: Declarations, item: Json, path: Path) -> None:
    tool = msgspec.convert(item, _Tool)
    root: Json = next((item[key] for key in _PARAMETERS if item.get(key)), {})
    parameters, where = msgspec.convert(root, _Parameters), Location(f"{path}, tool {tool.name}")
    slots = {}
    for name, schema in parameters.properties.items():
        try:
            slots[name] = declarations.slot(name, schema, root, name in parameters.required, where)
        except UncarriedError as error:
            if name in parameters.required:
                declarations.notes.append(
                    f"{where}: left out: it needs '{name}', which is {error}."
                )
                return
            declarations.notes.append(f"{where}: '{name}' is left out, since it is {error}.")
    hints = tool.annotations or _Hints()
    is_risky = (
        not hints.read_only_hint if hints.destructive_hint is None else hints.destructive_hint
    )
    if not (is_risky or hints.read_only_hint):
        declarations.notes.append(
            f"{where}: not risky, since destructiveHint is false. Mark it risky if it spends money."
        )
    intent = {"slots": slots, "required": parameters.required, "risky": is_risky}
    declarations.add(tool.name, {"description": tool.description, **intent}, where)
