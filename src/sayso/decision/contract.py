"""The first check: each value is whole, resolved, unambiguous, in bounds and used."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from sayso.decision.doubts import Code, Doubt, Hypothesis
from sayso.decision.proof import sign_places
from sayso.decision.wording import HOME_CURRENCY, Wording
from sayso.domain.phrasebook import Phrasebook
from sayso.domain.schema import Schema
from sayso.text.document import covered_words
from sayso.text.words import fold, words_of
from sayso.values.base import Resolution
from sayso.values.numbers.currencies import home_currency, is_currency
from sayso.values.specs import ListSpec, NumberSpec, is_closed_list, is_free

_FEW_VALUES = 4


def oddity(typed: str, value: Any, now: datetime | None = None) -> str | None:
    """What is unusual in a value to act on: a plus sign, a minus sign, being zero or being past."""
    if isinstance(end := getattr(value, "end", value), date):
        day = end.date() if isinstance(end, datetime) else end
        return "past" if day < (now or datetime.now()).date() else None
    amount = getattr(value, "amount", value)
    if not isinstance(amount, Decimal):
        return None
    return "-" if amount < 0 else "0" if amount == 0 else "+" if typed[0] == "+" else None


class Contract:
    def __init__(self, schema: Schema, wording: Wording, book: Phrasebook) -> None:
        self._schema, self._wording, self._book = schema, wording, book

    def value_doubt(
        self,
        intent: str,
        slot: str,
        typed: str,
        resolution: Resolution,
        now: datetime | None = None,
        is_repaired: bool = False,
    ) -> Code | None:
        """What is wrong with one value, whether it stood in a command or answered a question."""
        value, doubt, alternatives = resolution
        spec, risky = self._schema.spec_of(intent, slot), self._schema.intents[intent].risky
        if value is None:
            return "ambiguous" if len(alternatives) > 1 else "unresolved"
        if doubt and hasattr(spec, "misfit") and spec.misfit(value):
            return "out_of_bounds"
        if doubt and not risky and (is_repaired or isinstance(spec, ListSpec)):
            return None  # a mended spelling is good enough where a mistake is cheap
        if doubt:
            return "ambiguous" if alternatives else "guessed"
        usual = self._wording.intents[intent].signs.get(slot, ())
        if risky and (odd := oddity(typed, value, now)) and odd not in usual:
            is_allowed = odd != "+" and getattr(spec, "min", None) is not None
            is_allowed |= getattr(spec, "prefer", None) == "past"
            return None if is_allowed else "guessed"
        if isinstance(spec, NumberSpec) and HOME_CURRENCY not in usual and not typed[-1].isdigit():
            return None if self._book.money_words.isdisjoint(words_of(typed)) else "guessed"
        if isinstance(spec, ListSpec) and fold(typed) in self._book.function_words:
            is_needed = not risky and slot in self._schema.intents[intent].required
            if not (is_needed or fold(typed) in usual or self.is_meant(typed, value, spec)):
                return "guessed"
        return None

    def is_meant(self, typed: str, value: str, spec: ListSpec) -> bool:
        """Whether an everyday word is surely this name: "all" may not mean the code ALL."""
        names = (value, *spec.values.get(value, ()))
        is_short_list = len(spec.values) <= _FEW_VALUES  # such as on and off
        return spec.open or is_short_list or typed in names or typed.lower() in names

    def doubts(self, hypothesis: Hypothesis) -> Iterator[Doubt]:
        document, intent = hypothesis.document, hypothesis.intent
        sentence = document.sentence
        for span, resolution in zip(hypothesis.spans, hypothesis.resolutions, strict=True):
            slot, start, stop = span
            is_repaired = document.words[start:stop] != sentence.words[start:stop]
            typed = sentence.typed(start, stop)
            if code := self.value_doubt(
                intent, slot, typed, resolution, hypothesis.now, is_repaired
            ):
                yield hypothesis.doubt(code, start, stop, slot)
        yield from self._cut_short(hypothesis)

    def _cut_short(self, hypothesis: Hypothesis) -> Iterator[Doubt]:
        """Values beside which stands more of them: a point, a currency, a scale, more of a name."""
        document, intent, spans = hypothesis.document, hypothesis.intent, hypothesis.spans
        sentence, own = document.sentence, self._wording.intents[intent]
        words, used = sentence.words, covered_words(spans)
        strange = {
            slot: index
            for index, slot, sign in sign_places(sentence, spans, self._schema.language)
            if is_currency(words[index], self._schema.language)
            and sign not in own.signs.get(slot, ())
        }
        for slot, start, stop in spans:
            kind = self._schema.type_of(intent, slot)
            first, last = start, stop
            if isinstance(self._schema.types[kind], NumberSpec) and slot in strange:
                first, last = min(start, strange[slot]), max(stop, strange[slot] + 1)
            if is_free(self._schema.types[kind]):
                continue
            if words[start][0].isdigit() and start and words[start - 1] in ".,":
                is_point = words[start - 1] == "." and sentence.is_glued(start)
                first -= is_point or not sentence.is_glued(start - 1)
            last += words[stop:] == [","] and words[stop - 1][0].isdigit()  # "12," was cut off
            if not hypothesis.is_own:
                is_glued = (
                    stop < len(words) and stop not in used and sentence.is_inside_a_word(stop)
                )
                last += is_glued and last == stop and words[stop] not in own.words
                for other, before, after in document.candidates:
                    is_around = other == kind and before <= start and stop <= after
                    more = (words[at] for at in range(before, after) if at not in used)
                    if is_around and not own.words.issuperset(more):
                        first, last = min(first, before), max(last, after)
            if (first, last) != (start, stop):
                yield hypothesis.doubt("partial", first, last, slot)

    def unused(self, hypothesis: Hypothesis, named: set[int]) -> Iterator[Doubt]:
        """Values that no slot took. `named` has the words accounted for, and gains these."""
        document, loose = hypothesis.document, self._wording.intents[hypothesis.intent].loose
        for kind, start, stop in sorted(document.candidates, key=lambda c: c.start - c.stop):
            spec = self._schema.types.get(kind)
            if (
                named.isdisjoint(range(start, stop))
                and kind not in loose
                and (not isinstance(spec, ListSpec) or is_closed_list(spec))
                and not document.is_ordinary(start, stop, self._wording.ordinary)
            ):
                named.update(range(start, stop))
                yield hypothesis.doubt("unused", start, stop)

    def policy_doubts(self, intent: str, values: Iterable[tuple[str, Any]]) -> Iterator[Doubt]:
        """What the author wants confirmed, however clear it is."""
        contract, language = self._schema.intents[intent], self._schema.language
        if contract.always_confirm:
            yield Doubt("always_confirm")
        for slot, value in values if contract.confirm_above else ():
            limit = contract.confirm_above.get(slot)
            if limit is None or value is None:
                continue
            if abs(getattr(value, "amount", value)) > limit:
                yield Doubt("large_amount", slot=slot)
            elif getattr(value, "currency", None) not in (None, home_currency(language)):
                yield Doubt("always_confirm", slot=slot)  # what it is worth is not known
