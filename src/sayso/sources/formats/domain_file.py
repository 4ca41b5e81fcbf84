"""The domain file."""

from decimal import Decimal
from pathlib import Path
from string import Formatter

from sayso.domain.schema import Intent, SlotSpec
from sayso.domain.templates import Grammar, Rule
from sayso.errors import SourceError, suggest
from sayso.sources.assembly import Declared, slot_problem
from sayso.sources.formats.domain_types import read_type
from sayso.sources.language import check_language
from sayso.sources.markup import has_broken_markup, parse_markup
from sayso.sources.material import Material, is_out_of_scope, labelled
from sayso.sources.yaml_nodes import Node
from sayso.text.examples import Example
from sayso.values.specs import (
    BUILT_IN,
    MoneySpec,
    NumberSpec,
    TypeSpec,
)

_KEYS = ("language", "data", "types", "rules", "intents", "out_of_scope")
_INTENT_KEYS = (
    *("description", "slots", "required", "risky", "always_confirm", "confirm_above"),
    *("templates", "examples", "ask", "confirm"),
)


def data_paths(root: Node) -> list[Path]:
    """The data files and folders that a domain file names."""
    root.mapping("a domain file", _KEYS)
    return list(dict.fromkeys(item.path() for item in root.get("data").items("'data'")))


def read_domain_file(root: Node, default_language: str) -> tuple[Declared, Material]:
    """What the file declares, and its own examples and templates."""
    declared, material = Declared(), Material()
    if not (language := root.get("language")).is_blank:
        material.language = check_language(language.text("'language'"), language.where)
    for name, node in root.get("types").mapping("'types'").items():
        spec, names = read_type(name, node, material.language or default_language)
        declared.types[name], declared.names[name] = spec, names
        declared.type_origins[name] = node.key_where
    declared.rules = tuple(
        Rule(name, node.text(f"the rule '{name}'"), node.where)
        for name, node in root.get("rules").mapping("'rules'").items()
    )
    grammar = Grammar(declared.rules)
    for name, node in root.get("intents").mapping("'intents'").items():
        declared.intents[name] = _intent(name, node, declared)
        declared.intent_origins[name] = node.key_where
        for item in node.get("templates").items("'templates'"):
            material.templates.append(grammar.template(_line(item, "a template"), name, item.where))
        material.examples += [_example(e, name) for e in node.get("examples").items("'examples'")]
    for item in root.get("out_of_scope").items("'out_of_scope'"):
        material.examples.append(labelled(_line(item, "an example"), None, (), item.where))
    return declared, material


def _line(node: Node, what: str) -> str:
    text = node.text(what)
    if "\n" in text:
        raise node.error(
            f"{what} is one line, and this has several. Remove the '|' before them, and "
            'write each as a list item: - "..."'
        )
    return text


def _intent(name: str, node: Node, declared: Declared) -> Intent:
    if is_out_of_scope(name):
        raise SourceError(
            f"'{name}' is not an intent. List its texts under the top-level key 'out_of_scope'.",
            node.key_where,
        )
    node.mapping(f"the intent '{name}'", _INTENT_KEYS)
    slots = {
        slot: _slot(slot, item, declared)
        for slot, item in node.get("slots").mapping("'slots'").items()
    }

    def own(slot: str, place: Node) -> str:
        if problem := slot_problem(name, Intent(slots), slot):
            raise place.error(problem)
        return slot

    required = [own(item.text("a slot"), item) for item in node.get("required").items("'required'")]
    ask = {
        own(slot, question): question.text("a question")
        for slot, question in node.get("ask").mapping("'ask'").items()
    }
    confirm = node.get("confirm")
    for slot in _fields(confirm):
        own(slot, confirm)
    limits = {
        own(slot, limit): _limit(slot, limit, (BUILT_IN | declared.types)[slots[slot].type])
        for slot, limit in node.get("confirm_above").mapping("'confirm_above'").items()
    }
    description = node.get("description")
    return Intent(
        slots,
        tuple(dict.fromkeys(required)),
        node.get("risky").flag("'risky'"),
        ask,
        None if confirm.is_blank else confirm.text("'confirm'"),
        node.get("always_confirm").flag("'always_confirm'"),
        limits,
        None if description.is_blank else description.text("'description'"),
    )


def _limit(slot: str, node: Node, spec: TypeSpec) -> Decimal:
    if not isinstance(spec, NumberSpec | MoneySpec) and spec != BUILT_IN["percent"]:
        raise node.error(
            f"'confirm_above' takes number, money and percent slots, and '{slot}' is none of them. "
            "Remove it, or use 'always_confirm: true'."
        )
    limit = node.number(f"the limit of '{slot}'")
    if limit is None or limit < 0:
        raise node.error(f"the limit of '{slot}' must be 0 or more. Write {slot}: 1000, say.")
    return limit


def _slot(name: str, node: Node, declared: Declared) -> SlotSpec:
    about = node.get("description")
    if not node.get("type").is_blank:
        node = node.mapping(f"the slot '{name}'", ("type", "description"))["type"]
    repeats = isinstance(node.value, list)
    items = [] if isinstance(node.value, dict) else node.items("a slot's type")
    if len(items) != 1:
        raise node.error(
            f"the slot '{name}' needs one type's name. Write {name}: TYPE, or {name}: [TYPE] if it "
            "may repeat, and define your own types under 'types'."
        )
    type_name = items[0].text("a slot's type")
    if type_name not in declared.types and type_name not in BUILT_IN:
        raise node.error(
            f"the type '{type_name}' is not defined. "
            f"{suggest(type_name, [*declared.types, *BUILT_IN])} Or define it under 'types'."
        )
    if about.is_blank:
        return SlotSpec(type_name, repeats)
    return SlotSpec(type_name, repeats, about.text("'description'"))


def _fields(confirm: Node) -> list[str]:
    """The slots that a `confirm` sentence reads back."""
    if confirm.is_blank:
        return []
    try:
        parts = list(Formatter().parse(confirm.text("'confirm'")))
    except ValueError as error:
        raise confirm.error("'confirm' has a lone brace. Write {slot}, or {{ and }}.") from error
    if any(spec or conversion for _, _, spec, conversion in parts):
        raise confirm.error("'confirm' takes plain {slot} fields. Remove the ':' or '!' part.")
    return [slot for _, slot, _, _ in parts if slot is not None]


def _example(node: Node, intent: str) -> Example:
    marked = parse_markup(_line(node, "an example"), node.where)
    if has_broken_markup(marked.text) or any(len(labels) > 1 for labels in marked.labels):
        raise node.error("a slot is marked wrongly. Write [text](slot) or [text](slot:value).")
    return labelled(marked.text, intent, marked.spans, node.where)
