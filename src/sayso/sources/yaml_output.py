"""Writing YAML that is pleasant to read and edit."""

from decimal import Decimal
from typing import Any

import yaml


class Inline(list[Any]):
    """A list to write on one line."""


class Block(str):
    """Text to write as an indented block, after a `|`."""


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def ignore_aliases(self, data: Any) -> bool:
        return True


_Dumper.add_representer(
    str,  # only double quotes keep every kind of line break
    lambda out, text: out.represent_scalar(
        "tag:yaml.org,2002:str", text, None if text.isprintable() else '"'
    ),
)
_Dumper.add_representer(
    Inline, lambda out, items: out.represent_sequence("tag:yaml.org,2002:seq", items, True)
)
_Dumper.add_representer(
    Block, lambda out, text: out.represent_scalar("tag:yaml.org,2002:str", str(text), "|")
)
_Dumper.add_representer(
    Decimal,
    lambda out, number: out.represent_scalar(
        f"tag:yaml.org,2002:{'float' if '.' in f'{number:f}' else 'int'}", f"{number:f}"
    ),
)


def dump_yaml(document: dict[str, Any]) -> str:
    return yaml.dump(document, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=10**9)
