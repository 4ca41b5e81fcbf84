import re

import pytest

from sayso.evaluation.metrics import evaluation_of
from sayso.evaluation.report import write_report


@pytest.fixture
def page_of(tmp_path):
    def written(outcomes, title="a model"):
        write_report(tmp_path / "report.html", title, evaluation_of(outcomes), outcomes)
        return (tmp_path / "report.html").read_text("utf-8")

    return written


def test_errors_show_both_readings_with_the_most_harmful_first(page_of, outcome):
    stock = ("stock", 6, 10, "TSLA")
    page = page_of(
        [
            outcome("quote", None, text="missed"),
            outcome("quote", "quote", text="flawless"),
            outcome(
                "buy", "buy", [("count", 4, 5), stock], [("price", 4, 5, 5), stock], risky=True
            ),
        ]
    )
    marks = re.findall(r'<mark( class="differs")?>(.*?)<small.*?>(.*?)</small>', page)
    assert [(bool(differs), *rest) for differs, *rest in marks] == [
        (True, "5", "count"),
        (False, "tsla", "stock = TSLA"),
        (True, "5", "price"),
        (False, "tsla", "stock = TSLA"),
    ]
    assert page.index("Wrong risky acts (1)") < page.index("Rejected (1)") < page.index("missed")
    assert "test.jsonl:7" in page
    assert "flawless" not in page


def test_the_intent_with_the_worst_exact_match_comes_first(page_of, outcome):
    lines = [outcome("named", read) for read in ("named", "named", None)]
    page = page_of([*lines, outcome("slotted", "slotted", [("count", 4, 5)])])
    table = page[page.index('id="intents"') :]
    assert table.index("slotted") < table.index("named")


def test_a_label_with_no_offsets_follows_the_text(page_of, outcome):
    page = page_of([outcome("buy", "buy", unplaced=[("count", 5)])])
    assert 'aapl <mark class="differs"><small dir="ltr">count = 5</small>' in page


def test_users_text_stays_text(page_of, outcome):
    markup = '"><u>{{ 6 * 7 }}</u>'
    slots = [(markup, 0, len(markup), f"{markup}!")]
    wrong = outcome(
        markup, f"{markup}2", slots, slots, text=f"{markup} {markup}\x00", kind=markup,
        reasons=(markup,), intent_is_known=False,
    )  # fmt: skip
    page = page_of([wrong], title=f"{markup}\udcff")
    assert "<u>" not in page
    assert '""' not in page
    assert "&#34;&gt;&lt;u&gt;{{ 6 * 7 }}&lt;/u&gt;\\x00" in page


def test_the_page_stands_alone(page_of, outcome):
    page = page_of([outcome("a", "a"), outcome("a", "b", risky=True)])
    assert page.lstrip().startswith("<!doctype html>")
    assert page.count("<svg") == 2
    assert not re.search(r'<script|<link|src=|url\(|@import|href="[^#]', page)


def test_a_page_with_nothing_to_act_on_and_no_error(page_of, outcome):
    page = page_of([outcome(None, None)])
    assert "Wrong: 0." in page
    assert 'id="trade"' not in page


def test_a_thousand_intents_make_a_small_page(page_of, outcome):
    right = [outcome(f"i{n}", f"i{n}") for n in range(1000)]
    page = page_of(right + [outcome(f"i{n}", f"i{n + 1}") for n in range(200)])
    assert page.count('<div class="error">') == 200
    assert len(page) < 500_000
