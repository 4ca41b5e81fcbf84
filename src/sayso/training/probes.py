"""Fitting a responder's two linear probes to its encoder, on questions that Sayso brings."""

import re
from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from sayso.languages import FALLBACK, listed, load_language
from sayso.networks.batches import Layout
from sayso.responder.embedding import Embedder
from sayso.responder.probes import TYPES, Probe, Probes
from sayso.runtime.session import Array
from sayso.text.words import Sentence, words_of
from sayso.values.base import evenly

_FILLINGS = 8  # of each frame, half of them with names
_DECAY = 5e-6


def fit_probes(embedder: Embedder) -> Probes:
    questions, types, states, are_names = [], [], [], []
    language = load_language(FALLBACK)
    table = language.table("responder")
    names = {*words_of(table["names"])} - {*words_of(table["no_names"])}
    others = [
        (None, line) for line in language.lines("neutral") + language.lines("neutral-requests")
    ]
    for answer_type, text in [*_questions(table), *others]:
        sentence = Sentence(text)
        if embedding := embedder.embed(sentence):
            states.append(embedding.states)
            are_names += [int(sentence.words[place] in names) for place in embedding.places]
            if answer_type:
                questions.append(embedding.states)
                types.append(TYPES.index(answer_type))
    return Probes(_fit([*np.concatenate(states)[:, None]], are_names), _fit(questions, types))


def _questions(table: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each one's answer type and text."""
    rng = Random(0)
    fillers = [evenly(listed(table[key]), rng) for key in ("names", "things")]
    for answer_type, frames in table["questions"].items():
        for frame in listed(frames) * _FILLINGS:
            yield answer_type, re.sub("X", lambda _: next(rng.choice(fillers)), frame)


def _fit(bags: list[Array], labels: list[int]) -> Probe:
    """Multinomial logistic regression, in which the odds of each bag's rows add up."""
    rows, targets = torch.as_tensor(np.concatenate(bags)), torch.as_tensor(labels)
    layout = Layout.of(torch.tensor(list(map(len, bags))))
    weights = torch.zeros(rows.shape[1], max(labels) + 1, requires_grad=True)
    bias = torch.zeros(max(labels) + 1, requires_grad=True)
    optimizer = torch.optim.LBFGS([weights, bias], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        logits = layout.padded(rows @ weights + bias).where(layout.real[..., None], -torch.inf)
        total = functional.cross_entropy(logits.logsumexp(1), targets)
        total = total + _DECAY * weights.square().sum()
        total.backward()
        return total

    optimizer.step(loss)
    return Probe(weights.tolist(), bias.tolist())
