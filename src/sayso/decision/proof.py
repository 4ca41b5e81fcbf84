"""Whether a text is an intent's own wording, once its slots are named and its courtesies gone."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice, pairwise

from sayso.decision.wording import (
    DEFINITE,
    HOME_CURRENCY,
    INDEFINITE,
    IntentWording,
    Recombination,
    Wording,
    example_key,
)
from sayso.domain.automaton import intents_of
from sayso.domain.phrasebook import PAUSES, Phrasebook, phrases_at
from sayso.domain.schema import Schema
from sayso.text.document import Document, WordSpan
from sayso.text.words import Sentence
from sayso.values.numbers.currencies import is_currency, is_home_currency
from sayso.values.specs import DateTimeSpec

Symbols = list[str]  # words, and "{slot}" for each slot
_MOST_COMPLETIONS = 24
_LONGEST_TEXT = 10  # words


def is_slot(symbol: str) -> bool:
    return symbol[0] == "{" and len(symbol) > 1


def symbols_of(
    words: Sequence[str], spans: Sequence[WordSpan], book: Phrasebook, less: Collection[int] = ()
) -> Symbols:
    """Articles, pauses and the words at `less` are left out."""
    symbols: list[str | None] = [
        None if word in book.skipped or index in less else word for index, word in enumerate(words)
    ]
    for slot, start, stop in spans:
        symbols[start:stop] = [f"{{{slot}}}", *[None] * (stop - start - 1)]
    return list(filter(None, symbols))


def cuts(symbols: Symbols, book: Phrasebook, may_ask: bool = False) -> tuple[list[int], list[int]]:
    """Where the command may start and stop, once whole courtesies are off its ends."""
    starts, backwards, trims = [0], symbols[::-1], [0]
    for start in starts:
        for stop, label in phrases_at(book.opening, symbols, start):
            may_ask |= label == "asking"
            starts += [stop] * (stop not in starts)
    for trim in trims:
        stops = [stop for stop, _ in phrases_at(book.closing, backwards, trim)]
        stops += [trim + 1] * (may_ask and backwards[trim : trim + 1] == ["?"])
        trims += [stop for stop in stops if stop not in trims]
    return starts, [len(symbols) - trim for trim in trims]


def cores(symbols: Symbols, book: Phrasebook, may_ask: bool = False) -> Iterator[Symbols]:
    """Each command that the symbols may be a polite form of, themselves first."""
    starts, stops = cuts(symbols, book, may_ask)
    for start in _few(starts):
        yield from (symbols[start:stop] for stop in _few(stops) if start < stop)
        for frame in book.frames:
            for after, _ in phrases_at(frame.opening, symbols, start):
                for stop in _few(stops):
                    rest = symbols[after:stop]
                    for at in range(len(rest))[slice(1) if frame.verb_is_first else slice(1, None)]:
                        if verb := frame.verbs.get(rest[at]):
                            yield [verb, *rest[:at], *rest[at + 1 :]]


def _few(places: list[int]) -> list[int]:
    """Of a long row of courtesies, only those next to the command can be its own."""
    return places[:1] + places[1:][-3:]


def sign_places(
    sentence: Sentence, spans: Sequence[WordSpan], language: str
) -> Iterator[tuple[int, str, str]]:
    """Each sign, currency or lone pause at a slot: its index, the slot, and how it is recorded."""
    words, starts = sentence.words, {span.start: span.slot for span in spans}
    stops = {span.stop: span.slot for span in spans}
    for index in sorted({*(start - 1 for start in starts if start), *stops} - starts.keys()):
        if index == len(words) or index + 1 in stops:
            continue
        word, before, after = words[index], stops.get(index), starts.get(index + 1)
        leads = after and not word.isalpha() and sentence.is_glued(index + 1)
        if is_currency(word, language):
            is_prefix = leads and not (before and sentence.is_glued(index))
            slot = after if is_prefix else before or after
            is_amount = slot == before or words[index + 1][0].isdigit()
            is_home = is_amount and is_home_currency(word, language)
            yield index, str(slot), HOME_CURRENCY if is_home else word
        elif leads and word == "#":
            yield index, str(after), word
        elif before and after and word in PAUSES:
            yield index, after, ","


def article_before(words: Sequence[str], start: int, book: Phrasebook) -> str | None:
    """How a slot's article is recorded: "a bonus" is a new one, and "the bonus" is not."""
    if not start or words[start - 1] not in book.skipped - PAUSES:
        return None
    return INDEFINITE if words[start - 1] in book.ones else DEFINITE


def is_rate(document: Document, at: int, language: str) -> bool:
    """Whether an article follows an amount, and so means "per": "5 dollars a box" is no one box."""
    at -= at > 0 and is_currency(document.words[at - 1], language)
    return any(kind == "number" and stop == at for kind, _, stop in document.candidates)


def parts_of(symbols: Symbols, book: Phrasebook) -> tuple[Symbols, list[Symbols]]:
    """The head, up to the first slot after a content word, and then each link from slot to slot."""
    symbols = symbols[::-1] if book.verb_is_last else symbols
    first = next((at for at, word in enumerate(symbols) if book.is_content(word)), len(symbols))
    slots = [at for at, symbol in enumerate(symbols) if at > first and is_slot(symbol)]
    if not slots:
        return symbols, []
    links = [symbols[start : stop + 1] for start, stop in pairwise([*slots, len(symbols)])]
    for link in links:
        if link[1:] and book.is_content(link[1]) and is_slot(link[-1]):  # "1 seat", "2 seats"
            link[1] = link[1].removesuffix(book.plural_ending) or link[1]
    return symbols[: slots[0] + 1], links


def lead_key(lead: Sequence[str], book: Phrasebook) -> str:
    """Where a content word brings in a slot, "with a limit of" is as good as "limit"."""
    is_named = any(map(book.is_content, lead))
    return " ".join(word for word in lead if not (is_named and word in book.connectors))


class Prover:
    def __init__(self, schema: Schema, wording: Wording, book: Phrasebook) -> None:
        self._schema, self._wording, self._book = schema, wording, book
        self._types = {
            name: {f"{{{slot}}}": spec.type for slot, spec in intent.slots.items()}
            for name, intent in schema.intents.items()
        }

    def own_texts(self, kind: str, words: list[str], start: int) -> list[int]:
        """Where each free text that begins here, and that some example has as a value, stops."""
        if not (keys := self._wording.texts.get(kind)):
            return []
        stops = range(start + 1, min(start + _LONGEST_TEXT, len(words)) + 1)
        return [
            s for s in stops if words[s - 1] not in PAUSES and example_key(words[start:s]) in keys
        ]

    def is_own(self, words: list[str], intent: str, spans: Sequence[WordSpan]) -> bool:
        """Whether this is one of the intent's sentences, asked for in some polite way."""
        has_any = bool(self._wording.automaton)
        return has_any and self._is_own(symbols_of(words, spans, self._book), intent)

    def proves(
        self, sentence: Sentence, intent: str, spans: Sequence[WordSpan], less: Collection[int] = ()
    ) -> bool:
        """Whether this is own wording, or its parts recombined, but for the words at `less`."""
        own, book = self._wording.intents[intent], self._book
        if self._is_own(symbols_of(sentence.words, spans, book, less), intent):
            return True
        if own.recombination is None:
            return False
        less = {*less, *self._usual_signs(sentence, spans, own), *idle_marks(sentence, spans, book)}
        given = {span.slot for span in spans}
        missing = [slot for slot in self._schema.intents[intent].required if slot not in given]
        return any(
            _is_recombined(whole, own.recombination, book) or self._is_sentence(whole, intent)
            for core in cores(symbols_of(sentence.words, spans, book, less), book)
            for order in _orders(core, own.recombination, self._types[intent], self._schema, book)
            for whole in islice(_completions(order, missing), _MOST_COMPLETIONS)
        )

    def _is_own(self, symbols: Symbols, intent: str) -> bool:
        may_ask = not self._schema.intents[intent].risky
        return any(self._is_sentence(core, intent) for core in cores(symbols, self._book, may_ask))

    def _is_sentence(self, symbols: Symbols, intent: str) -> bool:
        return intent in intents_of(self._wording.automaton, symbols, self._types[intent])

    def _usual_signs(
        self, sentence: Sentence, spans: Sequence[WordSpan], own: IntentWording
    ) -> Iterator[int]:
        for index, slot, sign in sign_places(sentence, spans, self._schema.language):
            if sign in own.signs.get(slot, ()):
                yield index


def possessives(words: list[str], spans: Sequence[WordSpan], book: Phrasebook) -> Iterator[int]:
    """The words of each value's possessive ending. With nothing to own, the text was cut short."""
    for _, _, start in spans if book.possessive else ():
        stop = start + len(book.possessive)
        if tuple(words[start:stop]) == book.possessive and any(map(str.isalnum, words[stop:][:1])):
            yield from range(start, stop)


def idle_marks(sentence: Sentence, spans: Sequence[WordSpan], book: Phrasebook) -> Iterator[int]:
    """A value's possessive ending, and a dash between letters. Beside a number, one is a sign."""
    words = sentence.words
    yield from possessives(words, spans, book)
    for at in range(1, len(words) - 1):
        if words[at] in "-–—" and words[at - 1].isalpha() and words[at + 1].isalpha():
            yield at


def _completions(symbols: Symbols, missing: Sequence[str]) -> Iterator[Symbols]:
    """The symbols, and then with the slots that will be asked for in each place."""
    yield symbols
    for slot in missing[:1]:
        for at in range(1, len(symbols) + 1):
            yield from _completions([*symbols[:at], f"{{{slot}}}", *symbols[at:]], missing[1:])


def _orders(
    symbols: Symbols,
    parts: Recombination,
    types: Mapping[str, str],
    schema: Schema,
    book: Phrasebook,
) -> Iterator[Symbols]:
    """The symbols, and then with a phrase that was moved to the front put back at the end."""
    yield symbols
    for stop, symbol in enumerate(symbols, 1):
        if is_slot(symbol):
            is_date = stop == 1 and isinstance(schema.types[types[symbol]], DateTimeSpec)
            if is_date or lead_key(symbols[:stop], book) in parts.leads:
                yield symbols[stop:] + symbols[:stop]
            return


def _is_recombined(symbols: Symbols, parts: Recombination, book: Phrasebook) -> bool:
    head, links = parts_of(symbols, book)
    needed = parts.heads.get(" ".join(head))
    if needed is None or not needed <= {link[0] for link in links}:
        return False
    if sum(map(is_slot, symbols)) < parts.fewest_slots:
        return False
    return all(
        " ".join(link) in parts.links
        or (
            link[1:] == link[:1]  # a row of values: "a, b and c"
            and any(f"{join} {link[0]}" in parts.leads for join in book.joins)
        )
        or lead_key(link[1:], book) in parts.leads
        or (" ".join(link[:2]) in parts.units and lead_key(link[2:], book) in parts.leads)
        for link in links
    )
