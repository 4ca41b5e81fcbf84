"""The domain file."""

from pathlib import Path
from string import Formatter

from sayso.domain.schema import Intent, SlotSpec
from sayso.domain.templates import Grammar, Rule
from sayso.errors import SourceError, suggest
from sayso.sources.assembly import Declared, check_language, slot_problem
from sayso.sources.formats.value_lists import read_value_list
from sayso.sources.markup import has_broken_markup, parse_markup
from sayso.sources.material import Material, Name, is_out_of_scope, labelled
from sayso.sources.yaml_nodes import Node
from sayso.text.examples import Example
from sayso.values.pattern import check_pattern
from sayso.values.specs import BUILT_IN, CustomSpec, ListSpec, NumberSpec, PatternSpec, TypeSpec

_KEYS = ("language", "data", "types", "rules", "intents", "out_of_scope")
_TYPE_KINDS = ("values", "number", "pattern", "custom")
_INTENT_KEYS = ("slots", "required", "risky", "templates", "examples", "ask", "confirm")


def read_domain_file(root: Node) -> tuple[Declared, Material, list[Path]]:
    """What the file declares, its own examples and templates, and the data files it names."""
    root.mapping("a domain file", _KEYS)
    declared, material = Declared(), Material()
    if not (language := root.get("language")).is_blank:
        material.language = check_language(language.text("'language'"), language.where)
    for name, node in root.get("types").mapping("'types'").items():
        declared.types[name] = _type(name, node, declared)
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
    data = dict.fromkeys(_path(item) for item in root.get("data").items("'data'"))
    return declared, material, list(data)


def _path(node: Node) -> Path:
    name = node.text("a file's name")
    path = Path(node.where.path).parent / name.replace("\\", "/")
    try:
        if path.is_file() or path.is_dir():
            return path
    except OSError as error:
        raise node.error(f"cannot open '{name}' ({error.strerror}). Check the path.") from error
    raise node.error(f"there is no file '{name}'. Paths are relative to the domain file's folder.")


def _line(node: Node, what: str) -> str:
    text = node.text(what)
    if "\n" in text:
        raise node.error(
            f"{what} is one line, and this has several. Remove the '|' before them, and "
            'write each as a list item: - "..."'
        )
    return text


def _type(name: str, node: Node, declared: Declared) -> TypeSpec:
    if name in BUILT_IN:
        raise SourceError(f"'{name}' is a built-in type. Give yours another name.", node.key_where)
    entries = node.mapping(f"the type '{name}'", (*_TYPE_KINDS, "open"))
    kinds = [kind for kind in _TYPE_KINDS if kind in entries]
    if len(kinds) != 1 or ("open" in entries and kinds != ["values"]):
        raise SourceError(
            f"the type '{name}' needs exactly one of: {', '.join(_TYPE_KINDS)}. "
            "Only 'values' may have 'open' beside it.",
            node.key_where,
        )
    body = entries[kinds[0]]
    match kinds[0]:
        case "values":
            declared.names[name] = _names(name, body)
            return ListSpec({}, open=node.get("open").flag("'open'"))
        case "number":
            return _number(body)
        case "pattern":
            try:
                check_pattern(pattern := body.text("a pattern"))
            except ValueError as error:
                raise body.error(f"the pattern of '{name}' cannot be used: {error}") from error
            return PatternSpec(pattern)
    if not body.flag("'custom'"):
        raise body.error("'custom' can only be true. For another kind of type, remove it.")
    return CustomSpec()


def _names(type_name: str, node: Node) -> list[Name]:
    if isinstance(node.value, str):
        return [] if node.is_blank else read_value_list(_path(node), type_name)
    names = []
    for item in node.value if isinstance(node.value, list) else [node]:
        if not isinstance(item.value, dict):
            names.append(Name(item.text("a value"), item.text("a value"), item.where))
            continue
        for value, others in item.value.items():
            names.append(Name(value, value, others.key_where))
            for other in others.items(f"the names of '{value}'"):
                names.append(Name(value, other.text("a name"), other.where))
    return names


def _number(node: Node) -> NumberSpec:
    node.mapping("'number'", ("min", "max", "integer"))
    low, high = node.get("min").number("'min'"), node.get("max").number("'max'")
    if low is not None and high is not None and low > high:
        raise node.error(f"'min' ({low}) is above 'max' ({high}). Swap them.")
    return NumberSpec(low, high, node.get("integer").flag("'integer'"))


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
    return Intent(
        slots,
        tuple(dict.fromkeys(required)),
        node.get("risky").flag("'risky'"),
        ask,
        None if confirm.is_blank else confirm.text("'confirm'"),
    )


def _slot(name: str, node: Node, declared: Declared) -> SlotSpec:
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
    return SlotSpec(type_name, repeats)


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
