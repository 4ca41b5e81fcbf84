"""A text that corrects itself: "transfer 200, no 250"."""

from typing import NamedTuple

from msgspec.structs import replace

from sayso.decision.clauses import cues_in
from sayso.decision.doubts import Doubt
from sayso.domain.phrasebook import PAUSES, Phrasebook
from sayso.runtime.parse import Parse, Slot
from sayso.text.document import Candidate, Document
from sayso.values.numbers.currencies import is_currency

_MOST_CUES = 6  # a text with more is asked about as it stands


class Rewriting(NamedTuple):
    """What is left of a text once a later value has taken an earlier one's place."""

    original: str
    kept: list[tuple[int, int]]  # stretches of the original, in their new order
    is_clear: bool  # whether it is surely a correction, and of that value

    @property
    def text(self) -> str:
        return "".join(self.original[start:end] for start, end in self.kept)

    def restored(self, parse: Parse) -> Parse:
        """A parse of `text`, with its offsets in the original."""
        places = [place for start, end in self.kept for place in range(start, end)]

        def moved[Placed: (Slot, Doubt)](each: Placed) -> Placed:
            if each.start is None or each.end is None:
                return each
            covered = places[each.start : each.end]
            return replace(each, start=min(covered), end=max(covered) + 1)

        slots = tuple(sorted(map(moved, parse.slots), key=lambda slot: slot.start))
        return replace(
            parse, text=self.original, slots=slots, doubts=tuple(map(moved, parse.doubts))
        )


def rewriting(document: Document, book: Phrasebook) -> Rewriting | None:
    """The text with its first correction applied: a value of an earlier one's type."""
    words, sentence = document.words, document.sentence
    cues = [(start, stop) for kind, start, stop in cues_in(words, book) if kind == "correction"]
    stops = dict(cues)
    for start, stop in cues if len(cues) <= _MOST_CUES else ():
        while stop < len(words) and (stop in stops or words[stop] in PAUSES):
            stop = stops.get(stop, stop + 1)
        while start and (words[start - 1] in PAUSES or words[start - 1] in "-–—"):
            start -= 1
        at = next((at for at in range(stop, len(words)) if words[at] not in book.skipped), stop)
        is_led = not any(stop <= c.start <= at for c in document.candidates)  # "no, to savings"
        later = [c for c in document.candidates if stop <= c.start <= at + 2 * is_led]
        for new in sorted(later, key=lambda c: (c.start, -c.stop)):
            earlier = [c for c in document.candidates if c.type == new.type and c.stop <= start]
            if is_led:
                is_next = book.skipped.issuperset(words[at + 1 : new.start])
                earlier = [c for c in earlier if is_next and _lead(document, c, book) == words[at]]
            if earlier:
                old = max(earlier, key=lambda c: (c.stop, -c.start))
                first, last = _less_currency(old, document)
                if _less_currency(new, document) != new[1:]:
                    first, last = old[1:]  # otherwise "$5, no 6" keeps its "$"
                kept = [
                    (0, sentence.starts[first]),
                    (sentence.starts[new.start], sentence.ends[new.stop - 1]),
                    (sentence.ends[last - 1], sentence.ends[start - 1]),
                    (sentence.ends[new.stop - 1], len(sentence.text)),
                ]
                is_set_off = words[start] not in book.cues  # "tea no milk" corrects nothing
                is_clear = is_set_off and (len(earlier) == 1 or old.stop == start)
                return Rewriting(sentence.text, kept, is_clear)
    return None


def _less_currency(found: Candidate, document: Document) -> tuple[int, int]:
    _, start, stop = found
    if stop - start == 1:
        return start, stop
    return start + is_currency(document.words[start]), stop - is_currency(document.words[stop - 1])


def _lead(document: Document, found: Candidate, book: Phrasebook) -> str | None:
    return next((w for w in reversed(document.words[: found.start]) if w not in book.skipped), None)
