"""Counting what an intent's examples say outside their slots."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from sayso.augment.lexicon import lexicon_of
from sayso.augment.synonyms import close_synonyms
from sayso.runtime.cues import Cues
from sayso.runtime.doubts import covered_words, slots_beside
from sayso.runtime.habits import announcers, clause_heads, phrase_at
from sayso.runtime.preprocessor import Preprocessor
from sayso.text.examples import Example, split_segments
from sayso.training.featurizer import word_spans
from sayso.values.numbers.currencies import is_currency


class Tally:
    def __init__(self) -> None:
        self.lines = 0
        self.words: Counter[str] = Counter()
        self.phrases: set[str] = set()
        self.synonyms: set[str] = set()
        self.verbs: set[str] = set()  # the synonyms of its opening words
        self.leads: dict[str, list[set[str]]] = defaultdict(list)
        self.openers: set[str] = set()
        self.continuations: set[str] = set()
        self.priced: set[str] = set()
        self.loose: Counter[str] = Counter()
        self.next_slots: dict[str, Counter[str | None]] = defaultdict(Counter)
        self.given_with: Counter[tuple[str, str]] = Counter()  # a word's uses in a line with a slot

    def add(
        self, example: Example, preprocessor: Preprocessor, cues: Cues, with_synonyms: bool
    ) -> None:
        document = preprocessor.read(example.text)
        words, spans = document.sentence.words, word_spans(example, document.sentence)
        used = covered_words(spans)
        plain = {index: word for index, word in enumerate(words) if index not in used}
        self.lines += 1
        self.words.update(set(plain.values()))
        self.phrases.update(filter(None, (phrase_at(words, at, used, cues) for at in plain)))
        if with_synonyms:
            segments = split_segments(example)
            self.synonyms.update(words_of(close_synonyms(segments, lexicon_of("en"))))
            self.verbs.update(
                words_of(close_synonyms(segments[:1], lexicon_of("en"), only_verbs=True))
            )
        for span, announcing in announcers(words, spans, cues):
            self.leads[span.slot].append(announcing)
        heads = [words[head] for _, head in clause_heads(words, used, cues)]
        self.openers.update(heads[:1])
        self.continuations.update(heads[1:])

        loose = {cues.kinds[word] for word in plain.values() if word in cues.kinds}
        for kind, start, stop in document.candidates:
            is_one_word = stop - start == 1 and words[start].isalpha()
            if used.isdisjoint(range(start, stop)) and not is_one_word:
                loose.add(kind)
        for index, word in plain.items():
            following = next((span for span in spans if span.start > index), None)
            self.next_slots[word][following.slot if following and index > 0 else None] += 1
            self.given_with.update({(word, span.slot) for span in spans})
            if is_currency(word):
                self.priced.update(beside := slots_beside(word, index, spans))
                loose.update([] if beside else ["currency"])
        self.loose.update(loose)


def words_of(phrases: Iterable[str]) -> set[str]:
    return {word for phrase in set(phrases) for word in phrase.replace("'", " ").split()}
