from collections import Counter
from importlib.resources import files

import pytest

from sayso import SourceError
from sayso.training.folds import read_folds

CITIES = """
types:
  city: {values: [Oslo]}
intents:
  fly:
    slots: {to: city}
    examples:
      - fly to [Lima](to)
      - "Fly  to [Lima](to)!"
      - book [Big Apple](to:New York)
      - get me to [Rome](to)
      - head for [Oslo](to)
    templates:
      - (travel|go) to {to}
      - head for {to}
      - a flight to {to} [please]
  lonely:
    examples: [hello there]
out_of_scope: [nice weather, tell a joke]
"""


@pytest.fixture
def cities(tmp_path):
    path = tmp_path / "domain.yaml"
    path.write_text(CITIES)
    return path


def written(lines):
    return [line.text for line in lines if line.kind != "template"]


def test_each_line_is_tested_once_and_trained_on_otherwise(cities):
    folds = read_folds(cities, 3)
    tested = sorted(text for fold in folds for text in written(fold.test))
    assert len(tested) == len(set(tested)) == 8
    for training, test in folds:
        assert sorted(written(training.examples) + written(test)) == tested
        assert ("fly to Lima" in written(test)) == ("Fly  to Lima!" in written(test))
        assert ("lonely" in training.schema.intents) == ("hello there" not in written(test))


def test_names_from_held_out_lines_stay_out_of_the_lists(cities):
    joins = {"fly to Lima": "Lima", "book Big Apple": "New York", "get me to Rome": "Rome"}
    for training, test in read_folds(cities, 3):
        kept = {value for text, value in joins.items() if text not in written(test)}
        assert set(training.schema.types["city"].values) == {"Oslo", *kept}


def test_an_inferred_list_keeps_its_lookups_but_no_held_out_name(tmp_path):
    path = tmp_path / "nlu.yml"
    path.write_text(
        "nlu:\n- intent: fly\n  examples: |\n    - to [Lima](city)\n    - via [Rome](city)\n"
        "- lookup: city\n  examples: |\n    - Oslo\n"
    )
    lists = {
        test[0].text: set(training.schema.types["city"].values)
        for training, test in read_folds(path, 2)
    }
    assert lists == {"to Lima": {"Oslo", "Rome"}, "via Rome": {"Oslo", "Lima"}}


@pytest.mark.parametrize("seed", range(4))
def test_templates_are_scored_on_samples_that_training_lacks(cities, seed):
    every = {t.origin for fold in read_folds(cities, 3, seed) for t in fold.training.templates}
    for training, test in read_folds(cities, 3, seed):
        samples = [line for line in test if line.kind == "template"]
        [held] = every - {template.origin for template in training.templates}
        assert {sample.origin for sample in samples} == {held}
        assert not {sample.text for sample in samples} & set(written(training.examples))


def test_folds_are_stratified_and_seeded():
    source = files("sayso") / "examples/trading/train.jsonl"
    tests, again, other = ([f.test for f in read_folds(source, 5, seed)] for seed in (0, 0, 1))
    assert tests == again != other
    counts = [Counter(line.intent for line in test) for test in tests]
    for intent in counts[0]:
        assert max(own[intent] for own in counts) - min(own[intent] for own in counts) <= 1


def test_too_many_folds(cities):
    with pytest.raises(SourceError, match=r"domain\.yaml: 11 folds need .* there are 10\."):
        read_folds(cities, 11)
