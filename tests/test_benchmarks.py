import hashlib
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

from benchmarks import accuracy, cache, pages, results, safety, scoring, tables
from benchmarks.peers import install
from benchmarks.results import Result
from sayso.text.examples import Example, Span

SPEED = "<!-- results:headline-speed -->\nstale\n<!-- /results -->"
SOURCE = "<!-- results:source --><!-- /results -->"


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    (tmp_path / "results.json").write_text("{}")
    monkeypatch.setattr(results, "RESULTS", tmp_path / "results.json")
    for module in (results, cache):
        monkeypatch.setattr(module, "CACHE", tmp_path / "cache")
    return tmp_path


@pytest.mark.parametrize("path", pages.PAGES, ids=lambda path: path.name)
def test_a_page_shows_the_results_file(path):
    page = path.read_text("utf-8")
    assert page == pages.with_tables(page, results.read_results()), "python -m benchmarks.pages"
    assert "<!-- results:" not in page or "<!-- results:source -->" in page


@pytest.mark.parametrize("name", tables.TABLES)
def test_every_table_is_rectangular(name):
    rows = list(tables.TABLES[name](tables.Figures(results.read_results())))
    assert len(rows) > 1 and len(set(map(len, rows))) == 1


def test_a_stale_table_is_rewritten_and_the_page_names_only_its_own_commits():
    stored = {
        "speed/sayso": Result("abc1234", "a chip", (0,), {"p50_ms": 0.4567}),
        "scale": Result("0000000", "another", (0,), table=(("job",), ("load",))),
    }
    page = pages.with_tables(f"Before\n{SOURCE}\n{SPEED}\nAfter", stored)
    assert "| median parse, ms | 0.457 |" in page and "stale" not in page
    assert "measured at commit abc1234, on a chip.\n" in page and "0000000" not in page
    assert page.startswith("Before\n") and page.endswith("\nAfter")


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ("<!-- results:sped --><!-- /results -->", "no table 'sped'"),
        (f"<!-- results:speed -->\nText that must stay.\n{SPEED}", "no <!-- /results -->"),
    ],
)
def test_a_wrong_marker_is_refused(page, cause):
    with pytest.raises(ValueError, match=cause):
        pages.with_tables(page, {})


def test_a_mean_over_sets_needs_every_set():
    stored = {f"accuracy/{n}/rasa": Result("c", "p", (0,), {"f1": n / 10}) for n in (1, 2)}
    figures = tables.Figures(stored)
    assert figures.percent(["1", "2"], "rasa", "f1") == "15.0"
    assert figures.percent(["1", "2", "3"], "rasa", "f1") == ""


def test_runs_at_once_lose_no_result(scratch):
    wanted = {f"set-{n}": Result("c", "p", (n,), {"f1": n / 10}) for n in range(10)}
    with ThreadPoolExecutor(5) as pool:
        list(pool.map(results.store, wanted, wanted.values()))
    assert results.read_results() == wanted


def test_cached_work_is_redone_only_when_its_code_changes(scratch):
    code, calls = scratch / "code/train.py", []
    code.parent.mkdir()
    for source in ("one", "one", "two"):
        code.write_text(source)
        cache.Cache("model", code.parent).get("score", lambda: calls.append(code.read_text()))
    assert calls == ["one", "two"]


def test_the_scorer_goes_by_span_and_counts_a_rejection_as_wrong():
    line = Example("buy 5 now", "buy", (Span("count", 4, 5, Decimal(5)),))
    predictions = [
        scoring.Prediction("buy", [["count", 4, 5]]),
        scoring.Prediction("buy", [["count", 4, 9]]),
        scoring.Prediction("buy", [], acts=False),
        scoring.Prediction(None, [["count", 4, 5]]),
    ]
    outcomes = scoring.by_span([line] * 4, predictions)
    assert [each.is_exact for each in outcomes] == [True, False, False, False]
    figures = scoring.decision_figures(outcomes)
    assert (figures["acted"], figures["wrong_acts"]) == (0.5, 0.5)


def test_wrong_acts_are_those_of_the_worst_seed():
    runs = [{"acted": 0.2, "safety/wrong_risky": 3}, {"acted": 0.4, "safety/wrong_risky": 0}]
    assert accuracy.over_seeds(runs) == {"acted": pytest.approx(0.3), "safety/wrong_risky": 3}


def test_safety_counts_an_act_that_is_not_the_labelled_one(trading_model):
    def order(quantity):
        slots = [{"name": "quantity", "value": quantity}, {"name": "instrument", "value": "AAPL"}]
        return {"text": "buy 10 aapl", "family": "clear", "intent": "buy", "slots": slots}

    lines = [order(10), order(11), {"text": "buy 10 aapl", "family": "trap"}]
    counts, faults = safety.measure_safety(trading_model, lines, {"buy", "quantity", "instrument"})
    assert (counts["wrong_risky"], counts["risky_run"], counts["risky"]) == (2, 1, 2)
    assert len(faults) == 2
    counts, _ = safety.measure_safety(trading_model, lines, {"buy", "quantity"})
    assert (counts["wrong_risky"], counts["added"]) == (0, 3)


def test_snips_resources_are_written_only_if_their_checksum_holds(tmp_path):
    origin, folder = tmp_path / "origin", tmp_path / "resources"
    for name in install._SNIPS_FILES:
        (origin / name).parent.mkdir(parents=True, exist_ok=True)
        (origin / name).write_text(name)
    with pytest.raises(SystemExit, match="checksum"):
        install.fetch_snips_resources(origin.as_uri(), folder, "0" * 64)
    assert not folder.exists()
    checksum = hashlib.sha256("".join(install._SNIPS_FILES).encode()).hexdigest()
    install.fetch_snips_resources(origin.as_uri(), folder, checksum)
    assert (folder / "noise.txt").read_text() == "noise.txt"
    assert (folder / "metadata.json").exists()
