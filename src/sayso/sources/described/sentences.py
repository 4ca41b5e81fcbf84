"""Putting an intent's verbs, objects and slots together as template text."""

import re
from collections.abc import Sequence
from random import Random

from sayso.domain.schema import spoken
from sayso.domain.templates import escape
from sayso.sources.described.actions import Action, action_of
from sayso.sources.described.lexicon import Lexicon, either, filled
from sayso.sources.described.slots import SlotWording

_MOST_SLOTS = 5  # in one made-up sentence
_MOST_OWN_SLOTS, _MOST_IN_ANY_ORDER = 12, 3
_VARIANTS = 3  # of each pattern, with other slots in its places
_OBJECT = re.compile(r"(\$determiner )?(\[\$modifier] )?\$object")
_PLAIN = ["$verb $rest", "$description", "$verb $bare"]  # for a language without patterns


def own_name(name: str, slots: Sequence[SlotWording]) -> str:
    """The whole name, then its slots. This is the author's wording, so nothing else is in it."""
    *verb, last = escape(spoken(name) or name).split()
    head, rest = " ".join([*verb, last]), list(slots)
    for slot in [each for each in slots if verb and each.is_required and last in each.nouns][:1]:
        if slot.own.startswith("["):  # "lock door {door}" and "lock {door} door"
            head = f"{' '.join(verb)} ({last} {slot.slot}|{slot.slot} {last})"
            rest.remove(slot)
        elif spoken(slot.name) == last:  # the name has announced it
            head += f" {slot.slot}"
            rest.remove(slot)
    required = [slot.own for slot in rest if slot.is_required]
    optional = [f"[{slot.own}]" for slot in rest if not slot.is_required]
    if len(required) <= _MOST_IN_ANY_ORDER:
        required = [_any_order(required)]
    return " ".join(filter(None, [head, *[*required, *optional][:_MOST_OWN_SLOTS]]))


def made_up(name: str, description: str, slots: list[SlotWording], lexicon: Lexicon) -> list[str]:
    """Any first few of them are a fair sample."""
    action = action_of(name, description, {n for s in slots for n in s.nouns}, lexicon)
    rng = Random(name)
    patterns = [
        *lexicon.get("sentences", "any", _PLAIN),
        *lexicon.get("sentences", action.mood, []),
    ]
    verbs = [escape(verb) for verb in action.verbs]
    if usual := action.mood == "reading" and lexicon.get("sentences", "reading_verbs"):
        verbs.append(f"({usual})")
    fields = {
        "verb": either(verbs) or escape(spoken(name)),
        "telling_verb": either(v for v in verbs if v not in lexicon["vague"]),
        "determiner": lexicon.get("sentences", "determiner", ""),
    }
    texts = []
    for pattern in patterns:
        variants = (
            _sentence(pattern, fields, action, _some(slots, rng), lexicon, rng)
            for _ in range(_VARIANTS)
        )
        texts.append(either(dict.fromkeys(variants)))
    rng.shuffle(texts)
    return list(filter(None, texts))


def _some(slots: list[SlotWording], rng: Random) -> list[SlotWording]:
    chosen = sorted(slots, key=lambda slot: rng.random() - slot.is_required)[:_MOST_SLOTS]
    return [slot for slot in slots if slot in chosen]


def _sentence(
    pattern: str,
    fields: dict[str, str],
    action: Action,
    slots: list[SlotWording],
    lexicon: Lexicon,
    rng: Random,
) -> str:
    """Nothing, where the intent lacks a part that the pattern needs."""
    wants_first = "$first" in pattern
    nouns = {lexicon.singular(each.split()[-1]) for each in action.objects}
    bare = [slot for slot in slots if slot.is_bare]
    objects = [slot for slot in bare if slot.nouns & nouns]
    taken = {noun for slot in objects if slot.is_required for noun in slot.nouns}
    things = [each for each in action.objects if lexicon.singular(each.split()[-1]) not in taken]
    fields = {**fields, "object": either(map(escape, things))}
    if not things:  # the slot is the object, or there is none
        pattern = (
            _OBJECT.sub("$first" if objects else "", pattern) if "$verb" in pattern else pattern
        )
    elif wants_first and not objects and not fields["telling_verb"]:
        pattern = pattern.replace("$first", "$determiner $object")  # "set" alone asks for nothing
    elif wants_first and not objects:
        fields["verb"] = fields["telling_verb"]
    if action.mood != "reading" and wants_first:
        objects += [slot for slot in bare if slot.is_required and slot.kind != "date"]
    lists = [slot for slot in bare if slot.kind == "list"]
    places = {"first": objects, "modifier": lists, "front": slots}
    rest = list(slots)
    for place, candidates in places.items():
        fields[place] = ""
        if f"${place}" in pattern and (free := [each for each in candidates if each in rest]):
            rest.remove(slot := rng.choice(free))
            fields[place] = {"first": slot.value, "modifier": slot.slot}.get(place, slot.phrase)
    if "$description" in pattern:
        return _described(action.sentence, rest, lexicon)
    fields["bare"] = " ".join(_maybe(s, s.slot if s.is_bare else s.led, rest) for s in rest) or " "
    return filled(pattern, **fields, rest=_rest(rest) or " ")


def _described(words: list[str], slots: list[SlotWording], lexicon: Lexicon) -> str:
    """The description, with a slot in place of each noun that names one."""
    parts, rest, nested = list[str](), list(slots), 0
    for at, word in enumerate(words):
        slot = next((s for s in rest if at and lexicon.singular(word) in s.nouns), None)
        if slot and slot.is_bare:
            article = parts.pop() if words[at - 1] in lexicon["determiners"] and at > 1 else ""
            parts.append(either([slot.value, slot.value, f"{article} {escape(word)}"]))
            rest.remove(slot)
        elif at > 1 and words[at + 1 :] and not nested and word in (",", *lexicon["conjunctions"]):
            parts.append(f"[[{escape(word)}")  # people seldom type what follows
            nested = 2
        else:
            parts.append(escape(word))
    if words[2:] and words[1] in lexicon["questions"]:
        parts[0] = f"[{parts[0]}]"  # "show how full it is"
    return f"{' '.join(parts)}{']' * nested} {_rest(rest)}".strip() if parts else ""


def _rest(slots: list[SlotWording]) -> str:
    """Mostly in the order of their declaration, with free text last."""
    phrases = [_maybe(s, s.phrase, slots) for s in sorted(slots, key=lambda s: s.kind == "text")]
    return either(dict.fromkeys([" ".join(phrases), _any_order(phrases)]))


def _maybe(slot: SlotWording, text: str, among: list[SlotWording]) -> str:
    """The more slots may be left out, the more often each is."""
    optional = sum(not each.is_required for each in among)
    return text if slot.is_required else f"[{text}{'|' * (optional // 2)}]"


def _any_order(parts: list[str]) -> str:
    return f"({';'.join(parts)})" if parts[1:] else "".join(parts)
