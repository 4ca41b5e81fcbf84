import onnx
import pytest

import sayso
from benchmarks.network_alone import network_alone
from sayso.sources import read_domain
from sayso.text.examples import Example
from sayso.training import export
from sayso.training.config import configure
from sayso.training.holdout import hold_out, split_lines
from sayso.training.run import TrainingRun

TEXTS = ["order 12 bananas", "price of apples and mangoes", "opening hours"]


@pytest.mark.parametrize("arch", ["transformer", "compact"])
def test_a_network_overfits_saves_and_loads(arch, tiny_domain, tiny_encoder, tmp_path):
    trained = sayso.train(tiny_domain, arch=arch, encoder=tiny_encoder, epochs=500)
    trained.save(tmp_path / "tiny.sayso")
    parses = network_alone(sayso.load(tmp_path / "tiny.sayso")).parse_batch(TEXTS)
    assert parses == list(map(network_alone(trained).parse, TEXTS))
    assert [(parse.intent, parse.parent, parse.values) for parse in parses] == [
        ("order", None, {"count": 12, "fruit": "BANANA"}),
        ("ask:price", "ask", {"fruit": ["APPLE", "MANGO"]}),
        ("ask:hours", "ask", {}),
    ]


def test_the_seed_decides_the_model(tiny_domain, tiny_encoder):
    first, again, other = (
        sayso.train(tiny_domain, encoder=tiny_encoder, epochs=10, seed=seed).parts()
        for seed in (1, 1, 2)
    )
    assert first == again != other


def test_the_default_export_has_fused_int8_attention(trading_model):
    graph = onnx.load_from_string(trading_model.parts()["network.onnx"]).graph
    branch = onnx.helper.get_node_attr_value(graph.node[-1], "else_branch")
    operators = {node.op_type for node in branch.node}
    assert "DynamicQuantizeLSTM" in {node.op_type for node in graph.node}
    assert {"QAttention", "MatMulInteger"} <= operators
    assert "Softmax" not in operators


def test_an_export_that_differs_from_its_network_is_refused(tiny_domain, tiny_encoder, monkeypatch):
    training = TrainingRun(
        domain := read_domain(tiny_domain), configure(domain, encoder=str(tiny_encoder))
    )
    other = TrainingRun(domain, configure(domain, encoder=str(tiny_encoder), seed=1)).graph()
    monkeypatch.setattr(export, "_export_stages", lambda *_: other)
    with pytest.raises(sayso.SaysoError, match="does not match"):
        training.model()


def test_held_out_lines_share_no_text_with_the_rest(tmp_path):
    lines = [f'{{"text": "line {n % 20}", "intent": "many"}}' for n in range(60)]
    (tmp_path / "a.jsonl").write_text("\n".join([*lines, '{"text": "alone", "intent": "thin"}']))
    kept, held = hold_out(read_domain(tmp_path / "a.jsonl"))
    kept_texts, held_texts = ({line.text for line in part.examples} for part in (kept, held))
    assert len(held_texts) == 4
    assert "alone" in kept_texts
    assert kept_texts.isdisjoint(held_texts)


def test_one_more_line_leaves_the_held_out_lines_nearly_as_they_were():
    lines = [Example(f"line {n}", "many") for n in range(51)]
    before, after = (set(split_lines(own, 0.2)[1]) for own in (lines[:50], lines[::-1]))
    assert len(before) == len(after) == 10
    assert len(before - after) <= 1


@pytest.mark.parametrize(
    ("options", "message"),
    [({"arch": "transfomer"}, "Did you mean 'transformer'"), ({"hidden": 8}, "does not apply")],
)
def test_a_wrong_option_is_named(tiny_domain, options, message):
    with pytest.raises(sayso.SaysoError, match=message):
        sayso.train(tiny_domain, **options)


def test_training_without_the_extra_names_it(tiny_domain, monkeypatch):
    monkeypatch.setattr("sayso.api.find_spec", lambda name: None)
    with pytest.raises(sayso.SaysoError, match=r"\[train\]"):
        sayso.train(tiny_domain)
