import json
from datetime import date
from types import SimpleNamespace

import pytest

import sayso
from sayso.domain.schema import Intent, Schema
from sayso.server import rasa
from sayso.server.guards import Access
from sayso.text.exact_json import to_json
from sayso.values.dates.shapes import Repeat


@pytest.fixture(scope="module")
def assistant(connect):
    """Asks as Rasa 3.6.21's `nlu:` endpoint does in benchmarks/rasa_assistant.py."""
    with connect(access=Access(token="s3cret"), model_file="desk.sayso") as client:

        def ask(text, token="s3cret"):
            body = {"token": token, "text": text, "message_id": "someone"}
            return client.post("/model/parse", json=body)

        yield SimpleNamespace(ask=ask, client=client)


def test_the_token_in_the_body(assistant):
    assert assistant.ask("close my apple position").json()["intent"]["name"] == "close_position"
    for token in (None, "", "wrong", "é", 5):
        assert assistant.ask("close my apple position", token).status_code == 401
    assert assistant.client.post("/model/parse", content=b"\xff{").status_code == 401
    assert assistant.client.post("/parse", json={"text": "x", "token": "s3cret"}).status_code == 401


@pytest.mark.parametrize(
    ("text", "intent", "confidence", "values"),
    [
        ("/restart", "restart", 1, []),
        ('/close_position{"instrument":"TSLA"}', "close_position", 1, ["TSLA"]),
        (' /buy@0.5{"instrument": ["TSLA", "AAPL"], "n": 5} ', "buy", 0.5, ["TSLA", "AAPL", 5]),
        ("/faq/hours", "faq", 1, []),
    ],
)
def test_button_payloads(assistant, text, intent, confidence, values):
    result = assistant.ask(text).json()
    assert (result["intent"]["name"], result["intent"]["confidence"]) == (intent, confidence)
    assert [entity["value"] for entity in result["entities"]] == values


@pytest.mark.parametrize("text", ['/close_position{"instrument":', '/buy{"n": 1} {"n": 2}'])
def test_a_broken_payload_does_nothing(assistant, text):
    assert assistant.ask(text).json()["intent"]["name"] == "nlu_fallback"


def test_words_after_a_slash_are_no_payload(trading_model):
    assert rasa.read_payload("/buy 5 tesla", trading_model) is None


def test_a_retrieval_intent_names_its_response():
    intents = dict.fromkeys(["faq/hours", "faq/fees", "greet"], Intent())
    model = SimpleNamespace(schema=Schema("en", {}, intents))
    parse = sayso.Parse("x", "faq/hours", 0.9, "act", ranking=(("faq/hours", 0.9),))
    selector = rasa.translate(parse, model).response_selector
    assert selector["all_retrieval_intents"] == ["faq"]
    assert selector["faq"]["response"] == {
        "intent_response_key": "faq/hours",
        "utter_action": "utter_faq/hours",
        "confidence": 0.9,
    }


def test_status_and_version(assistant):
    get = assistant.client.get
    assert get("/version").json().keys() == {"version", "minimum_compatible_version"}
    assert get("/status").json()["reason"] == "NotAuthenticated"
    status = get("/status?token=s3cret").json()
    assert (status["model_file"], status["num_active_training_jobs"]) == ("desk.sayso", 0)


@pytest.mark.parametrize("text", ["quote for tesla", ["quote for tesla", "ignored"]])
def test_rasas_shape(client, text):
    result = client.post("/model/parse", json={"text": text, "message_id": "1"}).json()
    assert result["intent"] == result["intent_ranking"][0]
    assert (result["intent"]["name"], len(result["intent_ranking"])) == ("get_quote", 10)
    assert result["text_tokens"] == [[0, 5], [6, 9], [10, 15]]
    (entity,) = result["entities"]
    assert (
        entity.items() >= {"entity": "instrument", "start": 10, "end": 15, "value": "TSLA"}.items()
    )


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/model/parse", "", 400),
        ("/model/parse", "{}", 422),
        ("/model/parse", json.dumps({"text": "x" * 1001}), 422),
        ("/model/parse?emulation_mode=WIT", '{"text": "x"}', 400),
    ],
    ids=["empty", "no text", "long", "emulation"],
)
def test_rasas_errors(client, path, body, status):
    response = client.post(path, content=body)
    error = response.json()
    assert (response.status_code, error["code"], error["status"]) == (status, status, "failure")
    assert error.keys() == {"version", "status", "message", "reason", "details", "help", "code"}


@pytest.mark.parametrize(
    ("intent", "codes", "name", "threshold"),
    [
        (None, ["off_topic"], "nlu_fallback", "reject"),
        ("buy", ["missing", "condition"], "nlu_fallback", "risky"),
        ("buy", ["missing"], "buy", None),
        ("get_quote", ["unsure"], "get_quote", None),
        ("get_quote", ["always_confirm"], "nlu_fallback", "risky"),
    ],
)
def test_rasas_fallback(trading_model, intent, codes, name, threshold):
    ranking, doubts = (("buy", 0.6), ("get_quote", 0.3)), tuple(map(sayso.Doubt, codes))
    parse = sayso.Parse("x", intent, 0.5, "confirm", ranking=ranking, doubts=doubts)
    result = rasa.translate(parse, trading_model)
    assert (result.intent.name, result.intent_ranking[0]) == (name, result.intent)
    if threshold:
        assert result.intent.confidence == getattr(trading_model.thresholds, threshold)


def test_open_spans_and_repeats(trading_model):
    values = sayso.Interval(date(2027, 3, 1), None), Repeat("FREQ=DAILY")
    slots = tuple(sayso.Slot("when", 0, 1, "x", value) for value in values)
    result = rasa.translate(sayso.Parse("x", "get_quote", 1.0, "act", slots=slots), trading_model)
    assert [entity["value"] for entity in json.loads(to_json(result))["entities"]] == [
        {"from": "2027-03-01", "to": None},
        {"rule": "FREQ=DAILY", "start": None},
    ]


def test_rasas_roles_intervals_and_empty_text(client, trading_model):
    week = sayso.Interval(date(2027, 3, 1), date(2027, 3, 7))
    slots = sayso.Slot("city.to", 0, 1, "x", None), sayso.Slot("when", 2, 3, "y", week)
    parse = sayso.Parse("x y", "get_quote", 1.0, "act", slots=slots)
    city, when = rasa.translate(parse, trading_model).entities
    assert (city.entity, city.role, city.value) == ("city", "to", "x")
    assert when.value == {"from": week.start, "to": week.end}
    empty = client.post("/model/parse", json={"text": ""}).json()
    assert empty["intent"] == {"name": None, "confidence": 0.0}
