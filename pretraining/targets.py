"""What is learnt of each line: its labels, its built-in values, and a large encoder's states."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from pretraining.corpus import Line
from sayso.augment.neutral import NEUTRAL, OTHER_REQUEST
from sayso.augment.stream import COMMAND
from sayso.domain.schema import Schema
from sayso.networks.base import IGNORED
from sayso.networks.batches import chunks
from sayso.runtime.encodings.subwords import TOKENIZER, SubwordEncoding
from sayso.runtime.preprocessor import Preprocessor
from sayso.text.document import word_spans
from sayso.text.examples import Example
from sayso.values.specs import BUILT_IN

VALUE_TYPES = ("number", "datetime", "duration", "money")
_MOST_SUBWORDS = 40
_TEACHER_LAYERS = (8, 12)  # the last one mostly repeats what the whole sentence means


class Target(NamedTuple):
    example: Example
    source: int
    subwords: Tensor  # [tokens]
    intent: int
    no_request: int  # 0, 1 or IGNORED
    tags: Tensor  # [tokens]; IGNORED but on each word's first subword
    values: Tensor  # [tokens, 2 * types]: it begins, or continues, a value of the type
    states: Tensor | None = None  # [tokens, width], the teacher's
    meaning: Tensor | None = None  # [width], the teacher's, turned into the student's space


class Labels:
    """Numbers each source's intents and tags apart from the other sources'."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.sources = list(dict.fromkeys(line.source for line in lines))
        labelled = [line for line in lines if line.example.intent]
        self.intents = _numbered((line.source, line.example.intent) for line in labelled)
        self.tags = _numbered(
            (line.source, tag)
            for line in labelled
            for span in line.example.slots
            for tag in (None, (span.name, True), (span.name, False))
        )

    def mask(self, labels: dict[Any, int]) -> Tensor:
        """[sources, labels], to add to logits"""
        is_own = torch.tensor([[own == each for own, _ in labels] for each in self.sources])
        return torch.where(is_own, 0.0, -1e4)


def _numbered(keys: Any) -> dict[Any, int]:
    return {key: number for number, key in enumerate(dict.fromkeys(keys))}


def labelled(lines: Sequence[Line], labels: Labels, tokenizer: bytes) -> list[Target]:
    schema = Schema("en", {name: BUILT_IN[name] for name in VALUE_TYPES}, {})
    encoding = SubwordEncoding(schema, {TOKENIZER: tokenizer})
    preprocessor, targets = Preprocessor(schema, frozenset(), lambda word: True), []
    for example, source in lines:
        document = preprocessor.read(example.text)
        subwords, features, starts = map(torch.as_tensor, encoding.inputs(document).values())
        if not document.words or len(subwords) > _MOST_SUBWORDS:
            continue
        tags = torch.full_like(subwords, IGNORED)
        if example.intent and (source, None) in labels.tags:
            tags[starts] = labels.tags[source, None]
            for slot, start, stop in word_spans(example, document.sentence):
                tags[starts[start:stop]] = labels.tags[source, (slot, False)]
                tags[starts[start]] = labels.tags[source, (slot, True)]
        no_request = {COMMAND: 0, OTHER_REQUEST: 0, NEUTRAL: IGNORED}.get(str(example.kind), 1)
        intent = labels.intents.get((source, example.intent), IGNORED)
        values = features[:, -2 * len(VALUE_TYPES) :]
        number = labels.sources.index(source)
        targets.append(Target(example, number, subwords, intent, no_request, tags, values))
    return targets


@torch.no_grad()
def taught(targets: Sequence[Target], teacher: Any, ids: Tensor, student: Any) -> list[Target]:
    """`ids` gives the teacher's number for each of the student's subwords."""
    targets = sorted(targets, key=lambda target: len(target.subwords))
    states = _states(teacher, [ids[each.subwords] for each in targets], _TEACHER_LAYERS)
    width, step = student.config.hidden_size, 8
    sample = torch.cat(states[::step]).float()
    centre, spread = sample.mean(0), sample.std(0)
    spread = spread.maximum(spread.median() / 2)  # some are next to constant
    axes = torch.linalg.eigh(((sample - centre) / spread).T.cov()).eigenvectors[:, -width:]

    last = slice(-teacher.config.hidden_size, None)
    meanings = functional.normalize(torch.stack([each[:, last].float().mean(0) for each in states]))
    own = _states(student, [each.subwords for each in targets[::step]], [-1])
    own_meanings = functional.normalize(torch.stack([each.float().mean(0) for each in own]))
    left, _, right = torch.linalg.svd(meanings[::step].T @ own_meanings, full_matrices=False)
    meanings = functional.normalize(meanings @ left @ right)  # orthogonal Procrustes
    return [
        target._replace(states=((each - centre) / spread @ axes).half(), meaning=meaning)
        for target, each, meaning in zip(targets, states, meanings, strict=True)
    ]


def _states(model: Any, texts: Sequence[Tensor], layers: Sequence[int]) -> list[Tensor]:
    """Each text's [tokens, layers * width]."""
    states = []
    for part in chunks(texts):
        hidden = hidden_states(model, part)
        joined = torch.cat([hidden[layer] for layer in layers], 2).half()
        states += [row[: len(text)] for row, text in zip(joined, part, strict=True)]
    return states


def hidden_states(model: Any, texts: Sequence[Tensor]) -> Sequence[Tensor]:
    """The embeddings, then each layer's [texts, longest, width]."""
    ids = pad_sequence(list(texts), batch_first=True, padding_value=model.config.pad_token_id)
    with torch.autocast("cpu", torch.bfloat16):
        mask = ids != model.config.pad_token_id
        return model(ids, attention_mask=mask, output_hidden_states=True).hidden_states
