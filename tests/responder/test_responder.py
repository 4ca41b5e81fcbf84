"""A responder with a classifier of answer types, and the paper's generator."""

import csv
import json

import numpy as np
import pytest
import torch
from click.testing import CliRunner

import sayso
from sayso.cli import main
from sayso.networks.papers.responder import AnswerGenerator, Exchange
from sayso.networks.papers.word_vectors import WordVectors
from sayso.responder import Pair, load_responder
from sayso.responder.answer_types import Classifier
from sayso.runtime.session import open_session
from sayso.training.export import export_graph
from sayso.training.responder import train_responder

PAIRS = {
    "When was Acme founded?": "1901",
    "Who founded Acme?": "The Road Builders' Guild",
    "Where is Acme?": "Lyon",
    "When was Globex founded?": "1989",
    "Who founded Initech?": "two\nlines \x1b[31m",
}


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("responder")
    forms = {
        "NUM:date": ["When was {} founded ?", "What year was {} established ?"],
        "HUM:ind": ["Who founded {} ?", "Who is the founder of {} ?"],
        "LOC:other": ["Where is {} ?"],
    }
    names = ["Acme", "Globex", "Initech", "Rome"]
    lines = [f"{kind} {form.format(n)}" for kind in forms for form in forms[kind] for n in names]
    (folder / "types.label").write_text("\n".join(lines))
    (folder / "vectors.txt").write_text("the" + " 0.5" * 16)
    options = {"vectors": folder / "vectors.txt", "hidden": 16, "epochs": 120}
    sayso.train(folder / "types.label", arch="word-lstm", **options).save(folder / "types.sayso")
    with (folder / "pairs.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("question", "answer"), *PAIRS.items()])
    arguments = folder / "pairs.csv", "--classifier", folder / "types.sayso", "-o", folder / "faq"
    assert run("responder", "train", *arguments).exit_code == 0
    return folder


@pytest.fixture(scope="module")
def responder(folder):
    return load_responder(folder / "faq")


def test_answers_its_own_questions(responder):
    assert {question: responder.answer(question).answer for question in PAIRS} == PAIRS


def test_the_classifier_is_evidence_and_no_wall(responder, monkeypatch):
    agreed = responder.answer("what year was acme established")
    assert (agreed.answer, agreed.answer_type) == ("1901", "NUM:date")
    monkeypatch.setattr(Classifier, "disagreement", lambda *arguments: 1.0)
    disputed = responder.answer("what year was acme established")
    assert (disputed.answer, disputed.confidence < agreed.confidence) == ("1901", True)


def test_any_architecture_classifies_a_single_pair(trading_model, tiny_encoder):
    pairs = [Pair("When was Acme founded?", "1901")]
    responder = train_responder(pairs, trading_model, encoder=tiny_encoder)
    assert responder.answer("When was Acme founded?").answer == "1901"
    assert responder.answer("When was Globex founded?").answer is None


def test_the_generator_needs_no_classifier(shop):
    assert shop.generate("When was Acme founded?").answer == "in 1901"


def test_the_generator_overfits(responder):
    assert responder.generate("When was Globex founded?").answer == "1989"
    assert responder.generate("Who founded Acme?").answer == "the road builders guild"


@pytest.mark.parametrize("conditioned", [True, False])
def test_the_exported_generator_is_the_trained_one_at_any_length(conditioned):
    torch.manual_seed(0)
    network = AnswerGenerator(WordVectors(None, "abc"), 4, 7, conditioned).eval()
    batch = [
        Exchange(torch.randint(1, 5, [length]), torch.rand(4), torch.randint(7, [9]))
        for length in (3, 14, 9, 1)
    ]
    inputs = [{"words": each.words.numpy(), "state": each.state.numpy()} for each in batch]
    exported = open_session(export_graph(network, inputs[0], {"words": 0}, ()))
    logits = torch.as_tensor(np.concatenate([exported(given)[0] for given in inputs]))
    loss = torch.nn.functional.cross_entropy(logits, torch.cat([each.answer for each in batch]))
    torch.testing.assert_close(loss, network.loss(batch))
    other_start = exported(inputs[0] | {"state": inputs[1]["state"]})[0]
    assert np.allclose(other_start, logits[:9]) != conditioned


def test_the_answer_command(folder):
    def printed(*arguments):
        return run("answer", folder / "faq", *arguments).stdout

    assert printed("who is the founder of acme") == "The Road Builders' Guild\n"
    assert printed("Who founded Initech?") == "two\nlines \\x1b[31m\n"
    assert printed("Where is Acme?", "--generate") == "Made up, not a fact: lyon\n"
    assert json.loads(printed("Where is Acme?", "--generate", "--json"))["made_up"] is True


def test_mistakes_exit_with_2(folder):
    not_a_responder = run("answer", folder / "types.sayso", "Who?")
    assert (not_a_responder.exit_code, "a responder is needed" in not_a_responder.stderr) == (
        2,
        True,
    )
    assert run("answer", folder / "faq", "a" * 1001).exit_code == 2
    model = folder / "types.sayso"
    overwrite = run("responder", "train", folder / "pairs.csv", "--classifier", model, "-o", model)
    assert (overwrite.exit_code, "also an input" in overwrite.stderr) == (2, True)
