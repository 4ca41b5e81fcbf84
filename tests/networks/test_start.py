import torch
from tokenizers import Tokenizer

from pretraining.corpus import Line
from pretraining.students import EncoderStudent
from pretraining.targets import Labels, labelled
from sayso.augment.stream import COMMAND, NEAR_MISS
from sayso.languages import load_language
from sayso.networks import build_network, start
from sayso.networks.base import IGNORED
from sayso.networks.pretrained import load_encoder, transformers_model
from sayso.runtime.encodings.subwords import TOKENIZER
from sayso.sources import read_domain
from sayso.text.examples import Example, Span
from sayso.text.words import words_of
from sayso.training.config import configure
from sayso.training.run import TrainingRun

SETTINGS = load_language("en").table("training")


def test_packed_weights_come_back_to_within_int8(tiny_encoder, monkeypatch):
    weights, tokenizer, _ = load_encoder(str(tiny_encoder))
    monkeypatch.setattr(start, "fetched", lambda *_: (weights.words, tokenizer))
    content = start.packed(weights, {"head": torch.ones(2)})
    (found, _, version), others = start.load_start(content, SETTINGS["encoder"])
    torch.testing.assert_close(found[:4], weights[:4], atol=2e-3, rtol=1e-3)
    assert (found.heads, found.epsilon, list(others)) == (weights.heads, weights.epsilon, ["head"])
    assert "+start." in version


def test_the_shipped_start_is_small_and_every_weight_finds_its_place(tiny_domain):
    content = load_language("en").file(SETTINGS["start"])
    assert len(content) < 12e6
    network = build_network(domain := read_domain(tiny_domain), configure(domain))
    for name, weight in start.load_start(content, SETTINGS["encoder"]).others.items():
        assert torch.equal(network.state_dict()[name], weight.float()), name


def test_the_start_tells_a_request_from_a_near_miss_before_any_training(tiny_domain):
    run = TrainingRun(domain := read_domain(tiny_domain), configure(domain))
    texts = ["order 3 mangoes", "don't order 3 mangoes", "i ordered 3 mangoes yesterday"]
    instances = list(run.featurizer.instances([Example(text, None) for text in texts], False))
    is_no_request = [x.blended.rejection_logits[1] > 0 for x in run.network.answers(instances)]
    assert is_no_request == [False, True, True]


def test_near_words_are_whole_words_of_a_like_meaning(tiny_domain):
    network = build_network(domain := read_domain(tiny_domain), configure(domain))
    near = network.near_words(["sunny", "zxqwv"])
    assert list(near) == ["sunny"]
    assert "cloudy" in near["sunny"]
    assert all(word.isalpha() and word != "sunny" for word in near["sunny"])


def test_a_word_that_is_looked_up_has_the_subwords_that_the_tokenizer_gives(tiny_domain):
    encoding = build_network(domain := read_domain(tiny_domain), configure(domain)).encoding
    tokenizer = Tokenizer.from_buffer(encoding.parts[TOKENIZER])
    tokenizer.no_padding()
    for word in {word for subword in tokenizer.get_vocab() for word in words_of(subword)}:
        if word.isascii():
            ids = tokenizer.encode(word, add_special_tokens=False).ids
            assert encoding.subwords(word) == tuple(ids[:8]), word


def test_a_first_stage_of_another_size_takes_what_fits(tiny_domain):
    domain = read_domain(tiny_domain)
    usual, narrow = (
        build_network(domain, configure(domain, "compact", hidden=hidden)).first_stage
        for hidden in (None, 32)
    )
    assert narrow.width == 64
    assert torch.equal(narrow.projection, usual.projection)


def test_another_encoder_has_no_start(tiny_domain, tiny_encoder):
    assert configure(read_domain(tiny_domain), encoder=str(tiny_encoder)).start is None


def test_pretraining_learns_each_source_by_its_own_labels(tiny_encoder, monkeypatch):
    lines = [
        Line(Example("order 3 apples", "order", (Span("what", 6, 14),), COMMAND), "shop"),
        Line(Example("no apples", None, (), NEAR_MISS), "shop"),
        Line(Example("opening hours", "hours", (), COMMAND), "desk"),
    ]
    (model, tokenizer), labels = transformers_model(str(tiny_encoder)), Labels(lines)
    targets = labelled(lines, labels, tokenizer.backend_tokenizer.to_str().encode())
    assert targets[0].tags.tolist() == [IGNORED, 0, 1, 2, IGNORED]
    assert [(each.intent, each.no_request) for each in targets] == [(0, 0), (IGNORED, 1), (1, 0)]
    assert set(targets[2].tags.tolist()) == {IGNORED}  # that source labels no slots

    monkeypatch.setattr("pretraining.students._EXITS", {2: 1.0})
    student = EncoderStudent(model, labels)
    batch = [
        each._replace(states=torch.ones(len(each.subwords), 32), meaning=torch.ones(32))
        for each in targets
    ]
    optimizer, before = torch.optim.AdamW(student.parameter_groups()), student.loss(batch).item()
    for _ in range(5):
        optimizer.zero_grad()
        student.loss(batch).backward()
        optimizer.step()
    assert student.loss(batch).item() < before
