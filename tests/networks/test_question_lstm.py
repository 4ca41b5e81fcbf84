import json

import numpy as np
import onnx
import pytest
import torch

import sayso
from benchmarks.network_alone import network_alone
from sayso.networks.papers import word_vectors
from sayso.runtime.encodings.words import UNKNOWN, WORDS, Vocabulary, cleaned
from sayso.runtime.model import NETWORK
from sayso.sources import read_domain
from sayso.training.config import configure
from sayso.training.run import TrainingRun

QUESTIONS = {
    f"{opening} {thing} ?": intent
    for intent, opening in {
        "HUM:ind": "Who built the",
        "HUM:gr": "What team owns the",
        "NUM:date": "When did they open the",
        "NUM:count": "How many people saw the",
        "flat": "Where is the",
    }.items()
    for thing in ("bridge", "tower", "old café")
}
ARCHITECTURES = ["word-lstm", "hierarchical-lstm"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The lines, and stand-in vectors that lack some of their words."""
    folder = tmp_path_factory.mktemp("questions")
    lines = (json.dumps({"text": text, "intent": intent}) for text, intent in QUESTIONS.items())
    (folder / "lines.jsonl").write_text("\n".join(lines))
    rng = np.random.default_rng(0)
    words = [
        "the",
        "u.s.",
        ",",
        "?",
        "who",
        "what",
        "when",
        "how",
        "where",
        "castle",
        "rare",
        "bridge",
        "tower",
    ]
    rows = (" ".join([word, *map(str, rng.normal(size=16))]) for word in words)
    (folder / "vectors.txt").write_text("\n".join(rows))
    return folder


def training_of(folder, arch, source="lines.jsonl", epochs=700):
    domain, vectors = read_domain(folder / source), str(folder / "vectors.txt")
    return TrainingRun(domain, configure(domain, arch, vectors=vectors, hidden=24, epochs=epochs))


@pytest.fixture(scope="module", params=ARCHITECTURES)
def trained(request, folder):
    training = training_of(folder, request.param)
    training.train(lambda stage, done: None)
    return training, training.model()


def test_overfits_saves_and_loads(trained, tmp_path):
    _, model = trained
    model.save(tmp_path / "model.sayso")
    parses = network_alone(sayso.load(tmp_path / "model.sayso")).parse_batch(QUESTIONS)
    assert parses == network_alone(model).parse_batch(QUESTIONS)
    assert [parse.intent for parse in parses] == list(QUESTIONS.values())
    assert [parse.parent for parse in parses] == ["HUM"] * 6 + ["NUM"] * 6 + [None] * 3


def test_a_padded_batch_scores_as_the_exported_graph_does(trained):
    training, model = trained
    instances = list(training.featurizer.instances(training.domain.examples, disturb=False))
    with torch.no_grad():
        intents, rejection_logits, *_ = training.network.outputs(instances)
    for index, instance in enumerate(instances):
        scores = model.parser.score(instance.document)
        np.testing.assert_allclose(scores.intents, intents[index], atol=1e-4)
        np.testing.assert_allclose(scores.rejection_logits, rejection_logits[index], atol=1e-4)


def test_the_lstm_is_one_operator(trained):
    graph = onnx.load_from_string(trained[1].parts()[NETWORK]).graph
    assert [node.op_type for node in graph.node].count("LSTM") == 1


def test_the_subclass_comes_from_one_all_zero_step_after_the_main_class(folder):
    network = training_of(folder, "hierarchical-lstm").network
    words = torch.tensor([3, 4, 5])
    with torch.no_grad():
        _, _, main, sub = network(words)
        states, end = network.lstm(network.vectors(words))
        after, _ = network.lstm(torch.zeros(1, 16), end)
        torch.testing.assert_close(main, network.main(states[-1]))
        torch.testing.assert_close(sub, network.intents(after[0]))


def test_cleaning_keeps_words_and_the_question_mark():
    words = sayso.Sentence("Who wrote `` Hamlet '' , in 1,601 ?!").words
    assert cleaned(words) == ["who", "wrote", "hamlet", "in", "1,601", "?"]
    assert Vocabulary(b'["who"]').encode(["!"]).tolist() == [UNKNOWN]


def test_keeps_the_commonest_words_and_the_domains_own(folder, monkeypatch):
    monkeypatch.setattr(word_vectors, "COMMONEST", 10)
    words = set(json.loads(training_of(folder, "word-lstm").network.encoding.parts[WORDS]))
    assert {"castle", "tower", "café"} <= words
    assert not {"rare", "u.s.", ","} & words


def test_the_vectors_stay_frozen(trained, folder):
    training, model = trained
    untrained = training_of(folder, model.arch).network
    rows = torch.arange(len(untrained.vectors.table.rows))
    assert torch.equal(training.network.vectors(rows), untrained.vectors(rows))


def test_a_domain_of_questions_takes_no_made_up_question_for_off_topic(folder):
    training = training_of(folder, "word-lstm", epochs=1)
    neutral = training.train(lambda stage, done: None)
    assert len(neutral) > 500
    assert not [line.text for line in neutral if line.text.startswith(("who ", "how ", "what "))]


def test_does_not_act_on_an_intent_whose_slots_it_cannot_read(folder):
    (folder / "domain.yaml").write_text(
        "intents:\n"
        "  note: {slots: {body: text}, examples: ['write down [buy milk](body)']}\n"
        "  stop: {examples: ['stop the music']}\n"
    )
    training = training_of(folder, "hierarchical-lstm", "domain.yaml", epochs=1200)
    training.train(lambda stage, done: None)
    model = network_alone(training.model()).with_thresholds(act=0, reject=0)
    assert model.parse("stop the music").decision == "act"
    parse = model.parse("write down buy milk")
    assert (parse.intent, parse.slots, parse.decision) == ("note", (), "confirm")
