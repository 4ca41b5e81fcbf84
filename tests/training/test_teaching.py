import pytest
from click.testing import CliRunner

import sayso
from sayso.cli import main
from sayso.training import teaching

LOG = "order 3 apples for grandma\ndon't order 2 mangoes\nprice of cherries please\n"


def test_a_teachers_reading_is_learnt_and_proves_nothing(
    tiny_domain, tiny_encoder, scripted_model, tmp_path, monkeypatch
):
    script = """
    order | order [3](count) [apples](fruit) for grandma
    order | don't order [2](count) [mangoes](fruit)
    """
    teacher, train_model, taught = (
        scripted_model(tiny_domain.read_text(), script),
        teaching.train_model,
        [],
    )

    def train(domain, config, types, progress, lines=None):
        taught.extend(line.text for line in lines or ())
        return teacher if lines is None else train_model(domain, config, types, progress, lines)

    monkeypatch.setattr(teaching, "train_model", train)
    (log := tmp_path / "log.txt").write_text(LOG)
    model = sayso.train(tiny_domain, unlabelled=log, encoder=tiny_encoder, epochs=300)
    assert sorted(taught) == ["order 3 apples for grandma", "price of cherries please"]
    parse = model.parse("order 3 apples for grandma")
    assert (parse.intent, parse.values) == ("order", {"count": 3, "fruit": "APPLE"})
    assert parse.decision == "confirm"


def test_the_command_trains_a_teacher_first(tiny_domain, tiny_encoder, tmp_path):
    (log := tmp_path / "log.txt").write_text(LOG + "x" * 1001)
    options = ["--unlabelled", log, "--encoder", tiny_encoder, "--epochs", 5]
    arguments = ["train", tiny_domain, "-o", tmp_path / "m.sayso", *options]
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert "log.txt, line 4: left out" in result.output.replace(":4:", ", line 4:")
    assert sayso.load(tmp_path / "m.sayso").parse("order 2 apples").decision == "act"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": "huge"}, "small or large"),
        ({"size": "large", "encoder": "x"}, "one of them"),
        ({"size": "large", "language": "de"}, "no large encoder"),
    ],
)
def test_a_size_that_cannot_be_had(tiny_domain, options, message):
    with pytest.raises(sayso.SaysoError, match=message):
        sayso.train(tiny_domain, **options)


def test_teachers_who_disagree_are_read_by_their_mean(tiny_domain, scripted_model):
    sure, unsure = (
        scripted_model(tiny_domain.read_text(), script).parser
        for script in ("ask:hours | open when | 0.99", "ask:price | open when | 0.5")
    )
    parse = teaching._Ensemble([sure, unsure]).parse("open when", None, None)
    assert parse.intent == "ask:hours"
    assert unsure.parse("open when", None, None).confidence < parse.confidence < 0.99
