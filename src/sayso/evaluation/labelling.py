"""One line's labels while a reviewer mends them, and what approving them would do."""

from collections import Counter
from typing import Any

from sayso.evaluation.picking import example_of
from sayso.runtime.matching import Match
from sayso.runtime.model import Model
from sayso.runtime.parse import Parse
from sayso.sources.assembly import slot_problem
from sayso.text.document import WordSpan, word_spans
from sayso.text.examples import Example, Span
from sayso.values.specs import ListSpec

# Approval ends the first four, as it is meant to. The rest are asked about after it as before.
_HARMLESS = {"unproven", "verb", "no_wording", "unsure"} | {
    "missing", "unresolved", "ambiguous", "out_of_bounds", "always_confirm", "large_amount",
}  # fmt: skip


class Labelling:
    def __init__(self, model: Model, parse: Parse) -> None:
        self._model, self._document = model, model.parser.preprocessor.read(parse.text)
        self.sentence = self._document.sentence
        self.intent = parse.intent
        self.spans = word_spans(example_of(parse), self.sentence)
        self._ranking = [name for name, _ in parse.ranking]
        self._values: dict[WordSpan, str] = {}  # those that the reviewer chose
        self._is_marked = False

    @property
    def is_risky(self) -> bool:
        return self.intent is not None and self._model.schema.intents[self.intent].risky

    def intents(self) -> list[str]:
        """The likeliest first."""
        return list(dict.fromkeys([*self._ranking, *self._model.schema.intents]))

    def slots(self) -> list[str]:
        """The intent's own, then the others: a few lines do not show all that an intent takes."""
        return list(dict.fromkeys([*self.own_slots(), *self._model.schema.slot_names]))

    def own_slots(self) -> list[str]:
        return list(self._model.schema.intents[self.intent].slots) if self.intent else []

    def set_intent(self, intent: str) -> None:
        """The model finds its slots, unless the reviewer has begun to mark them."""
        self.intent, self._values = intent, {}
        if not self._is_marked:
            parse = self._model.parser.parse_as(self.sentence.text, intent, None)
            self.spans = word_spans(example_of(parse), self.sentence)

    def mark(self, start: int, stop: int, slot: str | None) -> None:
        """Give words to a slot, or to none. Each span that they touch goes."""
        kept = [span for span in self.spans if span.stop <= start or stop <= span.start]
        added = [WordSpan(slot, start, stop)] if slot else []
        self.spans, self._is_marked = sorted(kept + added, key=lambda span: span.start), True
        self._values = {span: self._values[span] for span in kept if span in self._values}

    def values_for(self, span: WordSpan) -> list[str]:
        """If the words are no sure name in their list: the values to offer, likeliest first."""
        if not (spec := self._list_of(span)):
            return []
        typed = self.sentence.typed(span.start, span.stop)
        value, doubt, alternatives = self._model.resolve(str(self.intent), span.slot, typed)
        likely = [each for each in (value, *alternatives) if each is not None]
        return list(dict.fromkeys([*likely, typed, *spec.values])) if doubt else []

    def is_listed(self, span: WordSpan, value: str) -> bool:
        return bool((spec := self._list_of(span)) and value in spec.values)

    def set_value(self, span: WordSpan, value: str) -> None:
        self._values[span] = value

    def described(self, span: WordSpan, value: Any) -> str:
        """A value as people read it. A list's is shown as it will be saved."""
        if isinstance(value, str):
            return value
        kind = self._model.schema.type_of(self.intent, span.slot)
        return self._model.parser.preprocessor.describe(kind, value)

    def read(self) -> dict[WordSpan, Any]:
        """The value of each span whose slot the intent has. None: it cannot be resolved."""
        values = (slot.value for slot in self._judged().slots)
        return dict(zip(self._known_spans(), values, strict=True)) | self._values

    def objections(self) -> list[str]:
        """What approval would do that the reviewer may well not want."""
        if self.intent is None:
            return []
        intent, found = self._model.schema.intents[self.intent], []
        for slot, count in Counter(span.slot for span in self.spans).items():
            if slot_problem(self.intent, intent, slot, count):
                twice = " more than once" if slot in intent.slots else ""
                found.append(
                    f"{self.intent} has not taken {slot}{twice} so far. "
                    "A domain file must then declare that."
                )
        for span, value in self.read().items():
            if value is None and self._list_of(span):
                typed = self.sentence.typed(span.start, span.stop)
                found.append(
                    f"'{typed}' has no value, and may become a new one in its list. "
                    "Mark it again to choose one."
                )
        if self.is_risky:
            parse, chosen = self._judged(), {self._span(span).start for span in self._values}
            found += (
                reason
                for doubt, reason in zip(parse.doubts, parse.reasons, strict=True)
                if doubt.code not in _HARMLESS and not (doubt.slot and doubt.start in chosen)
            )
        return found

    def example(self) -> Example:
        """A listed name is given its value, or training would make a new value of a misspelling."""
        values = {span: value for span, value in self.read().items() if self._list_of(span)}
        spans = (self._span(span, values.get(span)) for span in self.spans)
        return Example(self.sentence.text, self.intent, tuple(spans))

    def _span(self, span: WordSpan, value: str | None = None) -> Span:
        start, end = self.sentence.starts[span.start], self.sentence.ends[span.stop - 1]
        return Span(
            span.slot, start, end, None if value == self.sentence.text[start:end] else value
        )

    def _known_spans(self) -> list[WordSpan]:
        return [span for span in self.spans if span.slot in self.own_slots()]

    def _list_of(self, span: WordSpan) -> ListSpec | None:
        is_own = span.slot in self.own_slots()
        spec = self._model.schema.spec_of(self.intent, span.slot) if is_own else None
        return spec if isinstance(spec, ListSpec) else None

    def _judged(self) -> Parse:
        if self.intent is None:
            return Parse(self.sentence.text, None, 1.0, "reject")
        match = Match(self.intent, self._known_spans())
        return self._model.parser.judged(self._document, match, 1.0, None)
