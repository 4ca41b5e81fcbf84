"""The two classifiers of Di Gennaro et al., "Intent Classification in Question-Answering Using
LSTM Architectures". They read an intent and no slots.

The paper's every text has a class. Here one more output says that a text has none.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from sayso.augment.stream import OUT_OF_SCOPE
from sayso.domain.domain import Domain
from sayso.domain.phrasebook import phrasebook_for
from sayso.languages import load_language
from sayso.networks.base import IGNORED, Instance, Network
from sayso.networks.config import TrainConfig
from sayso.networks.papers.word_vectors import WordVectors
from sayso.runtime.encodings.words import PADDING, WORDS, WordEncoding, cleaned, main_classes
from sayso.sources.formats.vectors import fetch_glove
from sayso.text.words import words_of
from sayso.values.specs import ListSpec

_HIDDEN = 100
_NEVER = -20.0  # the logit of "no request": the one output for no class covers that too
_SAMPLES_OF_A_TEMPLATE = 30


class WordLstm(Network):
    """Figure 2: the state after the last word goes through a softmax."""

    options = frozenset({"vectors", "hidden", "epochs"})
    varying_axes = {"words": 0}
    int8_ops = ()  # the vectors are int8 already, and the rest is small

    def __init__(self, domain: Domain, config: TrainConfig) -> None:
        super().__init__(domain, config)
        hidden, path = config.hidden or _HIDDEN, Path(config.vectors or fetch_glove())
        self.vectors = WordVectors(path, _own_words(domain), _listed_words(domain))
        self.encoding = WordEncoding(domain.schema, {WORDS: self.vectors.vocabulary})
        self.lstm = nn.LSTM(self.vectors.width, hidden)
        self.intents = nn.Linear(hidden, len(domain.schema.intents))
        self.no_class = nn.Linear(hidden, 1)
        self._takes_questions = False
        self._book = phrasebook_for(domain.schema.language)
        self._language = load_language(domain.schema.language)

    def forward(self, words: Tensor) -> tuple[Tensor, ...]:
        padded = torch.cat([words, words.new_full((1,), PADDING)])  # [words + 1]
        states, _ = self.lstm(self.vectors(padded[:, None]))  # [words + 1, 1, hidden]
        return tuple(output[0] for output in self._outputs(states[-2], states[-1]))

    def outputs(self, instances: Sequence[Instance]) -> tuple[Tensor, ...]:
        """`forward` for a batch."""
        rows = (self.encoding.inputs(instance.document)["words"] for instance in instances)
        texts = [torch.as_tensor(words, device=self.device) for words in rows]
        padded = functional.pad(pad_sequence(texts), (0, 0, 0, 1))  # [longest + 1, texts]
        states, _ = self.lstm(self.vectors(padded))  # [longest + 1, texts, hidden]
        ends, each = torch.tensor([len(text) for text in texts]), torch.arange(len(texts))
        return self._outputs(states[ends - 1, each], states[ends, each])

    def _outputs(self, last: Tensor, after: Tensor) -> tuple[Tensor, ...]:
        """From the states [texts, hidden] at the last word and at the all-zero step after it."""
        return self.intents(last), self._rejection_logits(last)  # [texts, intents], [texts, 2]

    def _rejection_logits(self, last: Tensor) -> Tensor:
        no_class = self.no_class(last)  # [texts, 1]
        return torch.cat([no_class, torch.full_like(no_class, _NEVER)], 1)

    def loss(self, instances: Sequence[Instance]) -> Tensor:
        outputs = self.outputs(instances)
        gold = torch.tensor([instance.intent for instance in instances], device=self.device)
        has_none = gold.new_tensor(
            [each.intent == IGNORED and not self._is_honest_question(each) for each in instances]
        ).float()
        rejection = functional.binary_cross_entropy_with_logits(outputs[1][:, 0], has_none)
        return self._class_loss(outputs, gold) / len(instances) + rejection

    def _class_loss(self, outputs: Sequence[Tensor], gold: Tensor) -> Tensor:
        return functional.cross_entropy(outputs[0], gold, reduction="sum")

    def parameter_groups(self) -> list[dict[str, Any]]:
        return [{"params": self.parameters(), "lr": 6e-3}]

    def prepare(
        self, commands: Sequence[Instance], neutral: Sequence[Instance]
    ) -> Sequence[Instance]:
        """Leave out the sentences that may well be commands here.

        Those are the ones made mostly of the domain's words and, where most commands are
        questions, every question: these networks learn what is asked for, not about what.
        """
        own = {word for instance in commands for word in instance.document.words}
        self._takes_questions = 2 * sum(map(self._asks, commands)) > len(commands)
        fillers = self._book.function_words

        def may_be_command(instance: Instance) -> bool:
            words = {word for word in instance.document.words if word.isalpha()} - fillers
            return self._is_honest_question(instance) or 2 * len(words & own) > len(words)

        return [instance for instance in neutral if not may_be_command(instance)]

    def _asks(self, instance: Instance) -> bool:
        words, known = instance.document.words, self._language.table("training")
        is_question = "?" in words or not self._book.question_words.isdisjoint(words)
        return is_question or words[0] in known.get("asking_verbs", ())

    def _is_honest_question(self, instance: Instance) -> bool:
        """Only the author's own lines may put a question out of scope."""
        return (
            self._takes_questions and instance.example.kind != OUT_OF_SCOPE and self._asks(instance)
        )


class HierarchicalLstm(WordLstm):
    """Figure 3: the main class from the last word's state, the subclass from one step later."""

    main_of: Tensor  # [intents] each one's main class

    def __init__(self, domain: Domain, config: TrainConfig) -> None:
        super().__init__(domain, config)
        main_of = main_classes(domain.schema)
        self.register_buffer("main_of", torch.tensor(main_of))
        self.main = nn.Linear(self.lstm.hidden_size, max(main_of) + 1)

    def _outputs(self, last: Tensor, after: Tensor) -> tuple[Tensor, ...]:
        main, sub = self.main(last), self.intents(after)  # [texts, mains], [texts, intents]
        # The two heads can disagree, so a parse goes by their product.
        joint = sub + main.log_softmax(1).index_select(1, self.main_of)
        return joint, self._rejection_logits(last), main, sub

    def _class_loss(self, outputs: Sequence[Tensor], gold: Tensor) -> Tensor:
        known = gold != IGNORED
        main, sub, gold = outputs[2][known], outputs[3][known], gold[known]
        main_loss = functional.cross_entropy(main, self.main_of[gold], reduction="sum")
        return main_loss + functional.cross_entropy(sub, gold, reduction="sum")


def _words_of(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in cleaned(words_of(text))}


def _own_words(domain: Domain) -> set[str]:
    rng = Random(0)
    samples = (template.sample(rng) for template in domain.templates * _SAMPLES_OF_A_TEMPLATE)
    texts = [example.text for example in domain.examples]
    return _words_of([*texts, *(segment.text for segments in samples for segment in segments)])


def _listed_words(domain: Domain) -> set[str]:
    lists = [spec.values for spec in domain.schema.types.values() if isinstance(spec, ListSpec)]
    return _words_of(" ".join([value, *values[value]]) for values in lists for value in values)
