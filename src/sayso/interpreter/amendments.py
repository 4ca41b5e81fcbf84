"""Texts that only change or reuse a command's values: "no, 250", "and savings?", "unfreeze it"."""

from collections.abc import Iterator
from itertools import islice, product

from msgspec.structs import replace

from sayso.decision.clauses import cues_in
from sayso.decision.doubts import Code
from sayso.decision.harm import places_of
from sayso.domain.phrasebook import phrases_at
from sayso.interpreter import wording
from sayso.interpreter.draft import Draft
from sayso.interpreter.state import Pending, SlotAnswer
from sayso.runtime.parser import Parser
from sayso.text.document import Document, covered_words
from sayso.text.words import MAX_TEXT_LENGTH
from sayso.values.specs import is_closed_list

MOST_OFFERS, _MOST_VALUES = 4, 6


def refers_back(document: Document, parser: Parser) -> bool:
    """Whether a text opens as a follow-up or a correction does."""
    words, book = document.words, parser.manifest.phrasebook
    is_follow_up = any(label == "follow_ups" for _, label in phrases_at(book.follow_ups, words, 0))
    return is_follow_up or any(cue[:2] == ("correction", 0) for cue in cues_in(words, book))


def amended(document: Document, draft: Draft, parser: Parser, at: int, why: Code) -> list[Pending]:
    """Each command that the text may make of `draft`. Empty if it says anything but new values."""
    words, book, slots = document.words, parser.manifest.phrasebook, draft.contract.slots
    places = parser.manifest.wording.intents[draft.intent].places
    idle = _idle_words(document, parser)
    found: dict[tuple[int, int], list[str]] = {}  # the slots that each value could be for
    for kind, start, stop in sorted(document.candidates, key=lambda c: c.start - c.stop):
        names = [name for name, slot in slots.items() if slot.type == kind]
        is_free = (start, stop) in found or all(stop <= a or b <= start for a, b in found)
        if names and is_free and not idle.issuperset(range(start, stop)):
            found[start, stop] = [*found.get((start, stop), ()), *names]
            idle -= {*range(start, stop)}

    choices = []
    for (start, stop), names in sorted(found.items()):
        here = places_of(words, start, stop, book)
        led = [name for name in names if here & places.get(name, frozenset())]
        beside = {place.strip("_ ") for name in led for place in here & places[name]}
        idle |= {
            at
            for at in range(max(0, start - 2), stop + 1)
            if words[at : at + 1] and words[at] in beside
        }
        idle |= {*range(start, stop)}
        names = led or names
        choices.append([name for name in names if name in draft.values] or names)
    if len(idle) < len(words) or len(found) > _MOST_VALUES:
        return []
    texts = [document.sentence.typed(*span) for span in sorted(found)]
    ways = (
        way for way in product(*choices) if all(slots[n].repeats or way.count(n) == 1 for n in way)
    )
    return [_with_values(draft, way, texts, at, why) for way in islice(ways, MOST_OFFERS)]


def _idle_words(document: Document, parser: Parser) -> set[int]:
    """Those that only say that values are to change."""
    words, book = document.words, parser.manifest.phrasebook
    idle = {at for at, word in enumerate(words) if word in book.skipped or word in "?-"}
    idle |= parser.judge.coverage.courtesies(document)
    for kind, start, stop in cues_in(words, book):
        idle.update(range(start, stop) if kind == "correction" else ())
    for start in range(len(words)):
        idle.update(*(range(start, stop) for stop, _ in phrases_at(book.follow_ups, words, start)))
    return idle


def _with_values(
    draft: Draft, slots: tuple[str, ...], texts: list[str], at: int, why: Code
) -> Pending:
    pending = draft.pending
    kept = [answer for answer in pending.answers if answer.slot not in slots]
    new = [SlotAnswer(slot, slots[:n].count(slot), texts[n], at) for n, slot in enumerate(slots)]
    for index, answer in enumerate(new):  # "no, 100" keeps the currency of "£120"
        currency = getattr(draft.values.get(answer.slot), "currency", None)
        if currency and getattr(draft.resolve(answer).value, "currency", "") is None:
            new[index] = replace(answer, text=f"{answer.text} {currency}")
    return replace(
        pending,
        answers=(*kept, *new),
        dropped=tuple(dict.fromkeys([*pending.dropped, *slots])),
        doubts=tuple(dict.fromkeys([*pending.doubts, why])),
    )


def pronouns_in(document: Document, parser: Parser) -> list[tuple[int, int]]:
    """The start and stop of each."""
    pronouns, words = parser.manifest.phrasebook.pronouns, document.words
    taken = covered_words(c for c in document.candidates if c.stop - c.start > 1)
    found = ((at, next(phrases_at(pronouns, words, at), None)) for at in range(len(words)))
    return [(at, match[0]) for at, match in found if match and at not in taken]


def with_pronoun_replaced(
    document: Document, last: Draft, parser: Parser
) -> Iterator[tuple[str, int]]:
    """The text with each name of the last command for its first pronoun, and where that stands."""
    sentence, types = document.sentence, parser.manifest.schema.types
    for start, stop in pronouns_in(document, parser)[:1]:
        before = sentence.text[: sentence.starts[start]]
        after = sentence.text[sentence.ends[stop - 1] :]
        for slot, value in last.values.items():
            if is_closed_list(types[kind := last.contract.slots[slot].type]):
                text = f"{before}{wording.value_in_words(parser, kind, value)}{after}"
                yield from [(text, len(before))] * (len(text) <= MAX_TEXT_LENGTH)
