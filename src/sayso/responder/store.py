"""What a responder's file keeps of each pair's embedding."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import compress
from typing import NamedTuple

import msgspec
import numpy as np

from sayso.errors import SaysoError
from sayso.responder.index import Vectors, as_int8
from sayso.responder.pairs import Pair
from sayso.responder.questions import QuestionEncoder, Terms
from sayso.text.words import Sentence

_TERMS = "terms.json"


class Store(NamedTuple):
    terms: list[Terms]
    vectors: Vectors

    @classmethod
    def of(
        cls, pairs: Sequence[Pair], encoder: QuestionEncoder, progress: Callable[[float], None]
    ) -> Store:
        terms, questions, answers, states = [], [], [], []
        encode_answer = cache(encoder.encode_answer)
        for done, pair in enumerate(pairs):
            progress(done / len(pairs))
            if not (question := encoder.encode(Sentence(pair.question))):
                raise SaysoError(
                    f"the question '{pair.question[:60]}' has no words, or too many. Reword it."
                )
            terms.append(question.terms)
            questions.append(as_int8(question.vector))
            answers.append(as_int8(encode_answer(pair.answer)))
            states.append(as_int8(question.states))
        return cls(terms, Vectors(np.stack(questions), np.stack(answers), np.concatenate(states)))

    @classmethod
    def from_parts(cls, parts: Mapping[str, bytes], width: int) -> Store:
        arrays = (np.frombuffer(parts[f"{name}.int8"], np.int8) for name in Vectors._fields)
        terms = msgspec.json.decode(parts[_TERMS], type=list[Terms])
        return cls(terms, Vectors(*(array.reshape(-1, width) for array in arrays)))

    def parts(self) -> dict[str, bytes]:
        arrays = {f"{name}.int8": rows.tobytes() for name, rows in self.vectors._asdict().items()}
        return {_TERMS: msgspec.json.encode(self.terms), **arrays}

    def joined(self, kept: Sequence[bool], other: Store) -> Store:
        """The `kept` ones of these pairs, and then the other's."""
        kept_words = np.repeat(kept, [len(terms.words) for terms in self.terms])
        masks = np.array(kept), np.array(kept), kept_words
        both = zip(self.vectors, masks, other.vectors, strict=True)
        vectors = Vectors(*(np.concatenate([own[mask], more]) for own, mask, more in both))
        return Store([*compress(self.terms, kept), *other.terms], vectors)
