import json

import pytest
from click.testing import CliRunner

from sayso.cli import main


def run(*arguments):
    return CliRunner().invoke(main, ["resolve", *arguments])


def test_prints_the_value():
    result = run("money", "3 Euro 50", "--language", "de")
    assert (result.exit_code, result.output) == (0, "3.50 EUR\n")


def test_a_text_may_start_with_a_sign():
    assert run("number", "-1.5k").output == "-1500\n"


def test_json_has_the_three_fields():
    result = run("number", "two fifty", "--json")
    assert json.loads(result.output) == {
        "value": 250,
        "doubt": "'two fifty' may be 250 or 2.50",
        "alternatives": [250, 2.5],
    }


def test_takes_the_reference_time():
    result = run("datetime", "tomorrow", "--now", "2027-03-10T14:00-05:00", "--json")
    assert json.loads(result.output)["value"] == "2027-03-11"


def test_no_value_is_a_failure_with_its_reason():
    result = run("duration", "5-10 min")
    assert result.exit_code == 1
    assert "is a range" in result.output
    assert "5 minutes, 10 minutes" in result.output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["numbr", "5"], "Did you mean 'number'?"),
        (["number", "5", "--language", "klingon"], "not a known language"),
        (["datetime", "today", "--now", "soon"], "2026-03-31T09:30"),
        (["number", "5" * 1001], "limit is 1,000"),
    ],
)
def test_mistakes_name_their_cause(arguments, cause):
    result = run(*arguments)
    assert result.exit_code == 2
    assert cause in result.output
