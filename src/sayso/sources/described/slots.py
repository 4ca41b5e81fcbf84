"""The ways to say a slot, from its name, its description and its type."""

import re
from collections import Counter
from typing import Any, NamedTuple

from sayso.domain.schema import Schema, SlotSpec, spoken
from sayso.domain.templates import Rule, escape
from sayso.domain.tools import is_boolean
from sayso.errors import Location
from sayso.languages import listed
from sayso.sources.described.lexicon import MAX_DESCRIPTION, Lexicon, either, filled, has_any
from sayso.values.specs import (
    DateTimeSpec,
    ListSpec,
    NumberSpec,
    PlainSpec,
    TypeSpec,
    is_free,
)


class SlotWording(NamedTuple):
    """All but the first five fields are template text."""

    name: str
    kind: str
    is_required: bool
    is_bare: bool  # whether it can be told with no word before it
    nouns: frozenset[str]  # the words, in the singular, that it can stand for
    slot: str
    value: str  # with its article, noun or unit
    led: str  # with a word before it
    phrase: str  # any way to say it
    own: str  # said by nothing but what its author named it


def samples_for(name: str, slot: SlotSpec, lexicon: Lexicon) -> tuple[str, list[str]]:
    """The kind of thing that a free text is likely to be, and some of that kind."""
    about = slot.description[:MAX_DESCRIPTION].lower()
    kind = _role("text", spoken(name), about, False, lexicon).get("samples", "topic")
    return kind, listed(lexicon.get("samples", kind, ""))


def wordings_of(schema: Schema, intent: str, lexicon: Lexicon) -> list[SlotWording]:
    slots, required = schema.intents[intent].slots, schema.intents[intent].required
    families = {name: _family(schema.types[slot.type]) for name, slot in slots.items()}
    counts = Counter(families.values())
    return [
        _wording(
            name,
            slot,
            schema.types[slot.type],
            name in required,
            counts[families[name]] > 1,
            lexicon,
        )
        for name, slot in slots.items()
    ]


def as_rules(slots: list[SlotWording], origin: Location) -> tuple[list[SlotWording], list[Rule]]:
    """Each long phrase is parsed once, as a rule, however many templates use it."""
    fields, rules, short = ("value", "led", "phrase"), [], []
    for number, slot in enumerate(slots):
        rules += [Rule(f"{field}#{number}", getattr(slot, field), origin) for field in fields]
        value, led, phrase = (f"<{field}#{number}>" for field in fields)
        short.append(slot._replace(value=value, led=led, phrase=phrase))
    return short, rules


def _kind(spec: TypeSpec) -> str:
    if is_free(spec):
        return "text"
    if isinstance(spec, ListSpec):
        return "flag" if is_boolean(spec) else "list"
    if isinstance(spec, DateTimeSpec):
        return "date"
    if isinstance(spec, PlainSpec):
        return spec.name
    return "number" if isinstance(spec, NumberSpec) else "code"


def _family(spec: TypeSpec) -> object:
    """Slots of one family can be mistaken for each other: "5" may be a sum or a percentage."""
    kind = _kind(spec)
    if isinstance(spec, ListSpec) and not spec.open:
        return frozenset(spec.values)
    return "number" if kind in ("money", "percent", "ordinal") else kind


def _wording(
    name: str, slot: SlotSpec, spec: TypeSpec, is_required: bool, is_shared: bool, lexicon: Lexicon
) -> SlotWording:
    kind, words, field = _kind(spec), spoken(name).split() or [name], f"{{{name}}}"
    about = slot.description[:MAX_DESCRIPTION].lower()
    role = _role(kind, " ".join(words), about, is_required, lexicon)
    idle = {*lexicon["prepositions"], *lexicon["generic"], *lexicon["jargon"]}
    nouns = [word for word in words if word not in idle] or words
    noun = escape(lexicon.singular(nouns[-1]) if slot.repeats else nouns[-1])
    title = escape(" ".join(words))

    unit = lexicon.find("unit", about) if kind == "number" else ""
    currencies = lexicon.table.get("currencies", []) if kind == "number" else []
    currency: dict[str, Any] = next(
        (c for c in currencies if has_any(f"{title} {about}", c["words"])), {}
    )
    written = [filled(each, slot=field) for each in currency.get("written", [])]
    patterns = ["$slot"] if role.get("is_proper") else lexicon.get("values", kind, ["$slot"])
    if currency:
        patterns = ["$slot", "$slot", *currency["written"], *currency.get("colloquial", [])]
    about_noun = lexicon.find("noun", about)
    things = either(dict.fromkeys([noun, escape(about_noun) * (about_noun not in idle)]))
    units = escape(unit) or noun * (not role)
    value = either(filled(each, slot=field, noun=things, unit=units) for each in patterns) or field
    if slot.repeats:
        joins = [f"{word} " for word in lexicon["alternatives"][-1:]]
        value += f" [{either([*joins, ','])} {field}]"

    # "from_account", and "The city to search in", give their own preposition.
    edges = [words[0], words[-1], *re.findall(r"\w+", re.split(r"[.;,(]", about)[0])[-1:]]
    given = [word for word in edges if word in lexicon["prepositions"]][:1]
    compared = escape(lexicon.find("comparison", about))
    leads = either([*given, *[f"({role['leads']})" if role else ""] * 2, compared])
    usual = lexicon.get("leads", kind)
    named = either(
        filled(each, name=either([title, noun * (not is_shared and noun != title)]), value=field)
        for each in lexicon.get("named", "patterns", ["$name $value"])
    )
    if words[0] in lexicon["questions"] and (leads or usual):  # nobody types "what: ..."
        named = ""
    if leads:
        led = either([f"{leads} {value}"] * 6 + [named])
    elif usual and (not is_shared or kind == "number" or not named):
        led = either([f"({usual}) {value}"] * 5 + [named])
    else:
        led = named
    is_bare = role.get("is_bare", not role) and not (is_shared and (leads or kind != "number"))
    is_bare &= kind != "text" or is_required
    is_mostly_bare = kind in ("date", "flag") or (is_required and not role.get("is_led"))
    phrase = either([led, value, value if is_mostly_bare else led]) if is_bare else led

    said = either([field, *written, f"{field} {escape(unit)}" * bool(unit and not written)])
    lead = f"{words[0]} [{escape(' '.join(words[1:]))}]" if given == words[:1] != words else title
    own = f"{lead} {said}" if is_shared or kind == "text" else f"[{lead}] {said}"
    stands_for = frozenset(
        map(lexicon.singular, [*nouns[-1:], *listed(role.get("stands_for", ""))])
    )
    return SlotWording(name, kind, is_required, is_bare, stands_for, field, value, led, phrase, own)


def _role(kind: str, name: str, about: str, is_required: bool, lexicon: Lexicon) -> dict[str, Any]:
    roles = [role for role in lexicon.table.get("roles", []) if kind in listed(role["kinds"])]
    roles = [role for role in roles if not (is_required and role.get("is_filter"))]
    by_name = [role for role in roles if has_any(name, role["names"])]
    clause = re.split(r"[.;(]", about)[0]
    return next(iter(by_name or [r for r in roles if has_any(clause, r["described"])]), {})
