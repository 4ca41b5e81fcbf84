"""Reasons to ask before acting: everything in a text that its parse does not account for."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from sayso.domain.schema import Intent, Schema, spoken
from sayso.runtime.cues import Cues, cues_for
from sayso.runtime.decoding import Decoded, WordSpan
from sayso.runtime.habits import Habits, clause_heads, phrase_at
from sayso.runtime.preprocessor import Candidate, Document, type_specs
from sayso.runtime.risks import Risks
from sayso.runtime.session import Array
from sayso.values.base import Resolution
from sayso.values.numbers.currencies import is_currency, is_home_currency
from sayso.values.specs import ListSpec, NumberSpec

_CUE_REASONS = {
    "condition": "'{}' sets a condition that this command cannot carry",
    "time": "'{}' sets a time that this command cannot carry",
    "exception": "'{}' makes an exception that this command cannot carry",
    "negation": "'{}' may say not to do this",
    "part": "'{}' describes an amount that was not read",
    "choice": "'{}' leaves a choice open",
}
_ABOUT_VALUES = ("part", "choice")
_MOST_CHOICES = 20  # a shorter list, such as on and off, means its little words
_LOG_HALF = -0.693


def covered_words(spans: Sequence[WordSpan | Candidate]) -> set[int]:
    return {index for _, start, stop in spans for index in range(start, stop)}


def slots_beside(currency: str, index: int, spans: Sequence[WordSpan]) -> list[str]:
    """The slot that a currency belongs to, if any: a sign leads its amount, and a word follows."""
    after = [span.slot for span in spans if span.start == index + 1]
    before = [span.slot for span in spans if span.stop == index]
    return (before or after) if currency.isalpha() else (after or before)


class Doubts:
    def __init__(self, schema: Schema, habits: Habits) -> None:
        self._schema = schema
        self._habits = habits
        self._cues = cues_for(schema.base_language)
        self._specs = type_specs(schema)
        self._risks = Risks(schema, habits)

    def reasons(
        self,
        document: Document,
        intent: str,
        decoded: Decoded,
        resolutions: Sequence[Resolution],
        tag_scores: Array | None,
    ) -> list[str]:
        reasons = list(self._doubtful_values(document, intent, decoded, resolutions))
        used = covered_words(decoded.spans)
        # A word gets one reason: each check adds the words that it has named.
        named = used | covered_words(decoded.surplus)
        reasons += self._loose_candidates(document, intent, named, tag_scores)
        reasons += self._loose_words(document, intent, decoded.spans, named)
        continuations = self._habits.intents[intent].continuations
        starts = [
            at for at, head in self.later_commands(document, used) if head not in continuations
        ]
        if starts:
            rest = document.sentence.typed(starts[0], len(document.words))
            reasons.append(f"'{rest}' looks like a second command")
        elif self._schema.intents[intent].risky:
            reasons += self._risks.reasons(document, intent, decoded.spans, named)
        if tag_scores is None and self._schema.intents[intent].slots:
            reasons.append("this model reads no slots")
        return list(dict.fromkeys(reasons))

    def later_commands(self, document: Document, used: set[int]) -> list[tuple[int, str]]:
        """Where another command seems to begin, and the word that heads it."""
        words, habits = document.words, self._habits
        if self._cues.joins.isdisjoint(words):
            return []
        names = [c for c in document.candidates if not document.is_ordinary(*c[1:], habits.openers)]
        heads = clause_heads(words, used | covered_words(names), self._cues)
        return [(start, words[head]) for start, head in heads if words[head] in habits.openers][1:]

    def _doubtful_values(
        self, document: Document, intent: str, decoded: Decoded, resolutions: Sequence[Resolution]
    ) -> Iterator[str]:
        contract, typed = self._schema.intents[intent], document.sentence.typed
        for (slot, start, stop), (value, doubt, _) in zip(decoded.spans, resolutions, strict=True):
            if value is None:
                yield doubt or f"'{typed(start, stop)}' is not a known {spoken(slot)}"
            elif doubt:
                is_name = isinstance(self._specs[contract.slots[slot].type], ListSpec)
                is_repaired = document.words[start:stop] != document.sentence.words[start:stop]
                if contract.risky or not (is_name or is_repaired):
                    yield doubt
            elif isinstance(value, Decimal) and _has_scale_letter(document, stop, decoded.spans):
                yield f"'{typed(start, stop + 1)}' may not mean {value}"
            elif isinstance(value, Decimal) and value <= 0 and contract.risky:
                spec = self._specs[contract.slots[slot].type]
                if isinstance(spec, NumberSpec) and spec.min is None:
                    yield f"the {spoken(slot)} '{typed(start, stop)}' is not above zero"
            elif self._may_be_no_name(document, contract, WordSpan(slot, start, stop)):
                yield f"'{typed(start, stop)}' may not be the {spoken(slot)}"
        for slot, start, stop in decoded.surplus:
            yield f"'{typed(start, stop)}' would be a second {spoken(slot)}"

    def _may_be_no_name(self, document: Document, contract: Intent, span: WordSpan) -> bool:
        """Whether a little word was read as a name that the command can do without: "close all"."""
        if span.slot in contract.required:
            return False
        spec = self._specs[contract.slots[span.slot].type]
        is_long = isinstance(spec, ListSpec) and len(spec.values) > _MOST_CHOICES
        return is_long and document.is_ordinary(span.start, span.stop, self._cues.fillers)

    def _loose_candidates(
        self, document: Document, intent: str, named: set[int], tag_scores: Array | None
    ) -> Iterator[str]:
        for candidate in document.candidates:
            kind, start, stop = candidate
            if start in named and stop - 1 in named:
                continue
            spec = self._specs[kind]
            if (
                (isinstance(spec, ListSpec) and spec.open)
                or kind in self._habits.intents[intent].loose
                or not named.isdisjoint(range(start, stop))
                or self._is_meant_plainly(document, candidate, tag_scores)
            ):
                continue
            named.update(range(start, stop))
            noun = "number" if isinstance(spec, NumberSpec) else spoken(kind)
            yield f"the {noun} '{document.sentence.typed(start, stop)}' was not used"

    def _is_meant_plainly(self, document: Document, found: Candidate, scores: Array | None) -> bool:
        """Whether a candidate such as "on" or "all" is an ordinary word here."""
        is_ordinary = document.is_ordinary(found.start, found.stop, self._habits.ordinary)
        return is_ordinary and (scores is None or scores.item(found.start, 0) > _LOG_HALF)

    def _loose_words(
        self, document: Document, intent: str, spans: Sequence[WordSpan], named: set[int]
    ) -> Iterator[str]:
        habits, risky = self._habits.intents[intent], self._schema.intents[intent].risky
        used = covered_words(spans)
        for index, word in enumerate(document.words):
            if index in named:
                continue
            kind = self._cues.kinds.get(word)
            if risky and (phrase := phrase_at(document.words, index, used, self._cues)):
                named.add(index)
                if phrase not in habits.phrases:
                    yield _cue_reason(kind, document, index)
            elif kind:
                is_usual = kind in habits.loose or word in habits.words
                if not is_usual and (spans or kind not in _ABOUT_VALUES):
                    yield _cue_reason(kind, document, index)
            elif is_currency(word) and "currency" not in habits.loose:
                named.add(index)
                if not self._is_usual_currency(word, index, intent, spans):
                    yield f"the currency '{_whole_word(document, index)}' was not used"

    def _is_usual_currency(
        self, word: str, index: int, intent: str, spans: Sequence[WordSpan]
    ) -> bool:
        """Whether this is the domain's own currency, beside a slot that is written with one."""
        if not (is_home_currency(word, self._schema.language) or word in self._habits.currencies):
            return False
        slots = self._schema.intents[intent].slots
        for slot in slots_beside(word, index, spans):
            tags_a_name = word == "$" and isinstance(self._specs[slots[slot].type], ListSpec)
            return tags_a_name or slot in self._habits.priced
        return False


def _has_scale_letter(document: Document, stop: int, spans: Sequence[WordSpan]) -> bool:
    """Whether a number ends in an unread letter that may scale it, as in "2m"."""
    return (
        document.words[stop : stop + 1] in (["m"], ["b"], ["mm"], ["bn"], ["t"])
        and document.sentence.is_glued(stop)
        and all(span.start != stop for span in spans)
    )


def cue_reasons(document: Document, cues: Cues) -> set[str]:
    """The reason that each of a text's cue words gives where a parse leaves it open."""
    kinds = enumerate(map(cues.kinds.get, document.words))
    return {_cue_reason(kind, document, index) for index, kind in kinds if kind}


def _cue_reason(kind: str | None, document: Document, index: int) -> str:
    if kind is None:
        return f"'{document.sentence.typed(index - 1, index + 2)}' may be a range"
    return _CUE_REASONS[kind].format(_whole_word(document, index))


def _whole_word(document: Document, index: int) -> str:
    """The word as typed, with its contraction: "don't", not "don"."""
    contracted = document.words[index + 1 : index + 3] == ["'", "t"]
    return document.sentence.typed(index, index + (3 if contracted else 1))
