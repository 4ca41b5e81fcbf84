"""Turning examples into instances, through the same preprocessor that parsing uses."""

from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random

from sayso.domain.domain import Domain
from sayso.errors import TextTooLongError
from sayso.networks.base import IGNORED, Instance
from sayso.runtime.decoding import Decoder
from sayso.runtime.preprocessor import Preprocessor
from sayso.text.document import Candidate, Document, WordSpan, word_spans
from sayso.text.examples import Example
from sayso.values.specs import ListSpec


class Featurizer:
    """Marks candidates as they will be at parse time, when lists no longer fit the text so well."""

    def __init__(self, domain: Domain, preprocessor: Preprocessor, seed: int) -> None:
        schema = self._schema = domain.schema
        self._preprocessor, self._rng = preprocessor, Random(seed)
        self._decoder = Decoder(schema)
        self._intents = {name: index for index, name in enumerate(schema.intents)}
        lists = {name: spec for name, spec in schema.types.items() if isinstance(spec, ListSpec)}
        self._open = {name for name, spec in lists.items() if spec.open}
        self._long_closed = [
            n for n, spec in lists.items() if not spec.open and len(spec.values) > 4
        ]
        self._uses = Counter(
            (
                schema.type_of(line.intent, span.name),
                line.text[span.start : span.end].lower(),
            )
            for line in domain.examples
            for span in line.slots
            if line.intent
        )

    def instances(
        self, examples: Iterable[Example], disturb: bool = True, invent: bool = True
    ) -> Iterator[Instance]:
        """`disturb` hides some names of open lists and, with `invent`, adds some to closed ones."""
        for example in examples:
            try:
                document = self._preprocessor.read(example.text)
            except TextTooLongError:  # a line near the limit that augmentation lengthened
                continue
            if not document.words:
                continue
            spans = word_spans(example, document.sentence)
            tags = self._decoder.tags(spans, len(document.words))
            if disturb:
                self._hide_open_names(document, tags)
            if disturb and invent:
                self._invent_closed_names(example, document, spans, tags)
            yield Instance(
                example, document, self._intents.get(example.intent or "", IGNORED), tags
            )

    def _hide_open_names(self, document: Document, tags: list[int]) -> None:
        """A name that an open list has from one line alone would be unlisted but for that line."""

        def is_hidden(candidate: Candidate) -> bool:
            if candidate.type not in self._open or not tags[candidate.start]:
                return False
            typed = document.sentence.typed(candidate.start, candidate.stop).lower()
            probability = {0: 0.3, 1: 0.9, 2: 0.3}.get(self._uses[candidate.type, typed], 0.1)
            return self._rng.random() < probability

        document.candidates = [found for found in document.candidates if not is_hidden(found)]

    def _invent_closed_names(
        self, example: Example, document: Document, spans: list[WordSpan], tags: list[int]
    ) -> None:
        """Lists change after training: any word may become a name, in a slot or out of one."""
        if not self._long_closed:
            return
        rng = self._rng
        for slot, start, stop in spans:
            kind = self._schema.type_of(example.intent, slot)
            invented = Candidate(kind, start, stop)
            if (
                kind in self._long_closed
                and invented not in document.candidates
                and rng.random() < 0.5
            ):
                document.candidates.append(invented)
        plain = [
            index
            for index, word in enumerate(document.words)
            if not tags[index] and word.isalpha() and len(word) <= 5
        ]
        for index in rng.sample(plain, min(len(plain), rng.choice([0, 0, 0, 1, 1, 2]))):
            document.candidates.append(Candidate(rng.choice(self._long_closed), index, index + 1))
