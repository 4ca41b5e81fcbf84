"""Fits the weights in sayso/training/responder.py, for the encoder of one language:

    python -m benchmarks.responder_calibration [LANGUAGE]

The data are HWU64 (Liu et al. 2019, CC BY 4.0), DSTC11's three companies (Gung et al. 2023,
CDLA-Permissive-2.0) and CLINC150's training file (Larson et al. 2019, CC BY 3.0). Each trial stores
a few lines of some intents, and asks other lines of those, of the other intents, and of none.
faqs.txt adds what those lack: questions that differ from a stored one in a word that matters.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import torch

from benchmarks.datasets import public
from sayso.responder import Pair
from sayso.responder.calibration import Calibration
from sayso.responder.questions import QuestionEncoder
from sayso.responder.retriever import Retriever
from sayso.responder.store import Store
from sayso.sources import read_examples
from sayso.text.words import Sentence
from sayso.training.responder import encoder_parts

CLINC = "clinc150/train"
SETS = ("pool/hwu64", CLINC, *(f"pool/dstc11-{n}" for n in ("banking", "finance", "insurance")))
STORED, ANSWERS = (1, 2, 3, 6), (12, 60)  # lines of each intent; intents at most
FAQ_WEIGHT = 0.5  # of faqs.txt, against all the trials
ASKED, UNANSWERABLE = 96, 12  # in each trial; of the latter, so many of each kind


def _by_intent(name: str) -> dict[str | None, list[str]]:
    texts = defaultdict(list)
    for line in read_examples(public(f"{name}.jsonl")):
        texts[line.intent].append(line.text)
    return texts


def trials(rng: Random) -> Iterator[tuple[list[Pair], list[tuple[str, str | None]]]]:
    """Pairs, and questions with their answers. In every third, an answer's text is its topic."""
    sets, off_topic = {name: _by_intent(name) for name in SETS}, _by_intent(CLINC)[None]
    for number, (name, stored, most) in enumerate(product(SETS, STORED, ANSWERS)):
        texts = sets[name]
        intents = [intent for intent, own in texts.items() if intent and len(own) > stored + 2]
        rng.shuffle(intents)
        known = min(most, int(0.9 * len(intents)))
        pairs, asked = [], []
        for place, intent in enumerate(intents[:known]):
            answer = f"{place}." if number % 3 else re.sub(r"(?<=[a-z])(?=[A-Z])", " ", intent)
            own = rng.sample(texts[intent], min(len(texts[intent]), 25))
            pairs += [Pair(text, answer) for text in own[:stored]]
            asked += [(text, answer) for text in own[stored:]]
        others = [text for intent in intents[known:] for text in texts[intent]]
        unanswerable = rng.choices(others, k=UNANSWERABLE) + rng.sample(off_topic, UNANSWERABLE)
        yield pairs, rng.choices(asked, k=ASKED) + [(text, None) for text in unanswerable]


def faqs() -> Iterator[tuple[list[Pair], list[tuple[str, str | None]]]]:
    text = (Path(__file__).parent / "faqs.txt").read_text("utf-8")
    for section in re.split(r"^\[.*\]\n", text, flags=re.M)[1:]:
        pairs, asked = [], []
        for line in section.splitlines():
            question, answer, same, near = line.split(" | ")
            pairs.append(Pair(question, answer))
            asked += [(each, answer) for each in same.split("; ")]
            asked += [(each, None) for each in near.split("; ")]
        yield pairs, asked


def fit(language: str) -> Calibration:
    encoder = QuestionEncoder(encoder_parts(language)[0], "en")
    rows, is_faq = [], []
    for of_faq, (pairs, asked) in [*product([0], trials(Random(0))), *product([1], faqs())]:
        store = Store.of(pairs, encoder, lambda done: None)
        retriever = Retriever(encoder, store, [pair.answer for pair in pairs])
        for text, answer in asked:
            if question := retriever.encode(Sentence(text)):
                groups, evidence, against, _ = retriever.candidates(question)
                rights = [pairs[group[0]].answer == answer for group in groups]
                # An intent holds questions of several answer types, so those say nothing here.
                columns = evidence, against * of_faq, rights, np.ones(len(groups))
                rows.append(torch.as_tensor(np.column_stack(columns)))
                is_faq.append(bool(of_faq))
    padded, of_faqs = torch.nn.utils.rnn.pad_sequence(rows, True), torch.tensor(is_faq)
    evidence, (against, is_right, is_real) = padded[..., :-3], padded[..., -3:].unbind(-1)
    choice, relevance, bias = (
        torch.zeros(size, dtype=evidence.dtype, requires_grad=True) for size in (3, 5, 1)
    )
    weights = [choice, relevance, bias]
    optimizer = torch.optim.LBFGS(weights, max_iter=300, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        shares = (evidence[..., : len(choice)] @ choice - against + is_real.log()).softmax(1)
        confidences = shares * (evidence @ relevance + bias - against).sigmoid()
        of_the_right_one, of_none = (confidences * is_right).sum(1), 1 - confidences.sum(1)
        losses = -(of_the_right_one.where(is_right.sum(1) > 0, of_none) + 1e-6).log()
        total = losses[~of_faqs].mean() + FAQ_WEIGHT * losses[of_faqs].mean()
        total.backward()
        return total

    optimizer.step(loss)
    found = [tuple(round(each, 1) for each in own.tolist()) for own in weights]
    return Calibration(found[0], found[1], *found[2])


if __name__ == "__main__":
    print(fit(*sys.argv[1:2] or ["en"]))
