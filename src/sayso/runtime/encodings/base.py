"""What every encoding offers to the parser."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from sayso.domain.schema import Schema
from sayso.runtime.session import Array
from sayso.text.document import Document


class Scores(NamedTuple):
    """What a network makes of one text."""

    intents: Array  # [intents] logits, in the schema's order
    rejection_logits: Array  # [2] logits: the text is off topic; the text is no request
    tags: Array | None = None  # [words, tags] log-probabilities, numbered as in decoding.py


class Encoding(ABC):
    name: ClassVar[str]  # its module in this package

    def __init__(self, schema: Schema, parts: Mapping[str, bytes]) -> None:
        """`parts` are the files that the encoding keeps in the model's archive."""
        self.parts = dict(parts)

    def fits(self, document: Document) -> bool:
        """Whether the text costs the network no more than a long ordinary one does."""
        return True

    def is_word(self, word: str) -> bool:
        """Whether the network can read `word` as it stands. If not, its spelling is repaired."""
        return True

    @abstractmethod
    def inputs(self, document: Document) -> dict[str, Array]:
        """The network's inputs for one text."""

    def scores(self, outputs: Sequence[Array], document: Document) -> Scores:
        return Scores(*outputs)
