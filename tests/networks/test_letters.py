import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import sayso
from benchmarks.network_alone import network_alone
from sayso.networks import build_network
from sayso.networks.base import Instance
from sayso.networks.papers.letter_targets import LetterTargets
from sayso.runtime.decoding import Decoder, WordSpan
from sayso.runtime.encodings.letters import (
    CODES,
    END,
    FIRST_SLOT,
    NO_CLASS,
    SEPARATOR,
    LetterEncoding,
    codes_of,
    letter_tag_count,
)
from sayso.runtime.session import open_session
from sayso.sources import read_domain
from sayso.text.document import Document
from sayso.text.examples import Example, Span
from sayso.text.words import Sentence
from sayso.training.config import configure
from sayso.training.export import export_graph

SHOP = """
language: fr
types:
  item: {values: [thé, café noir, борщ]}
intents:
  order:
    slots: {count: number, item: item}
    examples: ["prends [2](count) [café noir](item)", "prends [борщ](item) x [7](count)"]
  compare:
    slots: {item: [item]}
    examples: ["compare [thé](item) [café noir](item)", "compare [борщ](item) et [thé](item)"]
  pay:
    examples: [addition, addition et merci]
out_of_scope: [il pleut]
"""
GREETINGS = """
language: fr
intents:
  hello: {examples: [bonjour, salut]}
  goodbye: {examples: [au revoir, adieu]}
"""


def domain_from(text, folder):
    (folder / "domain.yaml").write_text(text, encoding="utf-8")
    return read_domain(folder / "domain.yaml")


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return domain_from(SHOP, tmp_path_factory.mktemp("shop"))


def reading_of(text):
    sentence = Sentence(text)
    return Document(sentence, sentence.words, [])


def places(slots):
    return [(slot.name, slot.start, slot.end) for slot in slots]


@pytest.mark.parametrize(
    ("arch", "sharing"),
    [
        ("char-lstm", None),
        ("char-tagger", None),
        ("char-mtl", None),
        ("char-mtl", "soft"),
        ("seq2seq", None),
        ("seq2seq-mtl", None),
    ],
)
def test_overfits_saves_and_loads(shop, tmp_path, arch, sharing):
    model = sayso.train(shop, arch=arch, sharing=sharing, hidden=32, epochs=500)
    model.save(tmp_path / "shop.sayso")
    texts = [example.text for example in shop.examples]
    parses = network_alone(model).parse_batch(texts)
    assert network_alone(sayso.load(tmp_path / "shop.sayso")).parse_batch(texts) == parses
    for example, parse in zip(shop.examples, parses, strict=True):
        assert parse.intent == example.intent
        assert places(parse.slots) == ([] if arch == "char-lstm" else places(example.slots))
    for text in ["x", "é " * (sayso.MAX_TEXT_LENGTH // 2)]:
        assert model.parse(text).text == text


def test_a_domain_without_slots(tmp_path):
    domain = domain_from(GREETINGS, tmp_path)
    model = sayso.train(domain, arch="seq2seq-mtl", hidden=15, epochs=400)
    assert [model.parse(text).intent for text in ("salut", "adieu")] == ["hello", "goodbye"]


@pytest.mark.parametrize("arch", ["char-tagger", "seq2seq-mtl"])
@torch.no_grad()
def test_padding_changes_nothing(shop, arch):
    network = build_network(shop, configure(shop, arch, hidden=8))
    codes, tags = torch.randint(CODES, (2, 9)), torch.randint(5, (2, 9))
    intents, letters = network.logits(codes, torch.tensor([9, 4]), tags)
    alone = network.logits(codes[1:, :4], torch.tensor([4]), tags[1:, :4])
    torch.testing.assert_close([intents[1:], letters[1:, :4]], alone)


@pytest.mark.parametrize(("end_bias", "steps"), [(-50, 17), (50, 1)])
@torch.no_grad()
def test_the_exported_decoder_feeds_back_its_tags_until_the_end_or_the_limit(shop, end_bias, steps):
    network = build_network(shop, configure(shop, "seq2seq-mtl", hidden=8))
    network.tags.output.bias[END] = end_bias
    network.tags.output.weight *= 10  # so that the tags vary
    graph = export_graph(network, {"codes": np.array(codes_of("abc"))}, network.varying_axes, ())
    codes = torch.tensor([codes_of("prends 2 thé 123")])
    free = torch.as_tensor(open_session(graph)({"codes": codes[0].numpy()})[1])
    assert len(free) == steps
    forced = network.logits(codes, torch.tensor([17]), free.argmax(1).expand(1, 17))[1]
    torch.testing.assert_close(free, forced[0, :steps].log_softmax(-1), atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize(("arch", "is_shared"), [("char-tagger", False), ("char-mtl", True)])
def test_only_multi_task_networks_learn_tags_and_intent_in_one_encoder(shop, arch, is_shared):
    network = build_network(shop, configure(shop, arch, hidden=8))
    network.logits(torch.tensor([codes_of("thé")]), torch.tensor([4]))[1].sum().backward()
    assert (network.encoders[0].norm.weight.grad is not None) == is_shared


def test_soft_sharing_penalises_the_distance_between_encoders(shop):
    instances = [Instance(shop.examples[0], reading_of(shop.examples[0].text), 0, [])]
    losses = []
    for options in (
        configure(shop, "char-tagger", hidden=8),
        configure(shop, "char-mtl", hidden=8, sharing="soft"),
    ):
        torch.manual_seed(0)
        network = build_network(shop, options)
        network.encoders[1].norm.bias.data += 1
        losses.append(network.loss(instances).item())
    assert losses[1] > losses[0]


def test_letter_tags(shop):
    line = Example("Prneds et café noir", "order", (Span("item", 10, 19),))
    command, item = FIRST_SLOT + 2, FIRST_SLOT + 1
    expected = [*[command] * 6, SEPARATOR, NO_CLASS, NO_CLASS, SEPARATOR, *[item] * 9, END]
    targets = LetterTargets(shop)
    assert targets.tags(line, Sentence(line.text)) == expected
    assert targets.tags(Example("prends", None), Sentence("prends")) == [*[NO_CLASS] * 6, END]
    assert "et" not in targets.intent_of_word  # two intents use it alike


def test_codes_drop_case_and_accents_and_tell_other_letters_apart():
    assert codes_of("Éİ\u00a0٣’") == codes_of("ei 3'")
    assert len(set(codes_of("борщ")) - set(codes_of("abcdefghijklmnopqrstuvwxyz"))) == 4


@given(st.text(st.characters()))
def test_every_code_point_is_one_code(text):
    codes = codes_of(text)
    assert len(codes) == len(text) + 1
    assert all(0 < code < CODES for code in codes[:-1])


WORDS = st.sampled_from(["a", "İß", "e\u0301te\u0301", "ﬁn", "борщ", "寿", "👩‍👩‍👧", "1,5", "ชา"])
PHRASES = st.lists(WORDS, min_size=1, max_size=3).map(" ".join)
GAPS = st.sampled_from([" ", "  ", "\t", " \u200b", " / "])


@given(st.lists(st.tuples(PHRASES, st.sampled_from([None, "item"]), GAPS), min_size=1))
def test_right_letter_tags_give_back_the_spans(shop, parts):
    text, spans = "", []
    for phrase, slot, gap in parts:
        spans += [Span(slot, len(text), len(text) + len(phrase))] if slot else []
        text += phrase + gap
    document, schema = reading_of(text), shop.schema
    tags = LetterTargets(shop).tags(Example(text, "compare", tuple(spans)), document.sentence)
    certain = np.log(np.eye(letter_tag_count(schema))[tags] + 1e-9)
    scores = LetterEncoding(schema, {}).scores([np.zeros(4), certain], document)
    ranges = [document.sentence.words_within(span.start, span.end) for span in spans]
    expected = [WordSpan("item", words.start, words.stop) for words in ranges]
    assert scores.tags.argmax(1).tolist() == Decoder(schema).tags(expected, len(document.words))


def test_letters_after_an_early_end_are_uncertain(shop):
    ended = np.log(np.eye(letter_tag_count(shop.schema))[[NO_CLASS, END]] + 1e-9)
    tags = LetterEncoding(shop.schema, {}).scores([np.zeros(4), ended], reading_of("a b")).tags
    probabilities = np.exp(tags)
    assert probabilities.sum(1) == pytest.approx(1)
    assert probabilities[0, 0] > 0.99 > 0.8 > probabilities[1].max()
