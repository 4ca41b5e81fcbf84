import pytest

import sayso
from sayso.runtime.encodings.cased import capitalised
from sayso.text.words import Sentence

CALLS = (
    "intents: {call: {slots: {who: text}, examples: ['call [Aunt Jo](who)', 'ring [Dad](who)']}}"
)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Play some Blue Train", [2, 3]),
        ("fahr nach Öland", [2]),
        ("play blue train", []),
        ("Play Some Blue Train", []),
        ("PLAY BLUE TRAIN", []),
        ("", []),
    ],
)
def test_only_a_capital_that_stands_out_counts(text, words):
    assert capitalised(Sentence(text)) == words


@pytest.mark.parametrize("arch", ["transformer", "compact"])
@pytest.mark.parametrize(("source", "sees_capitals"), [(CALLS, True), (CALLS.lower(), False)])
def test_a_saved_model_sees_capitals_only_if_its_values_have_them(
    arch, source, sees_capitals, tiny_encoder, tmp_path
):
    (tmp_path / "domain.yaml").write_text(source)
    trained = sayso.train(tmp_path / "domain.yaml", arch=arch, encoder=tiny_encoder, epochs=10)
    trained.save(tmp_path / "calls.sayso")
    parser = sayso.load(tmp_path / "calls.sayso").parser
    upper, lower = (
        parser.score(parser.preprocessor.read(text)) for text in ("call Mum", "call mum")
    )
    assert (upper.tags != lower.tags).any() == sees_capitals
