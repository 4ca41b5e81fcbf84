import asyncio
import json
from threading import Event

import httpx2
import pytest
from starlette.testclient import TestClient

from sayso.server.app import create_app

ORDER = "buy 5 tsla at 295.90"


def test_parse_and_batch_give_what_the_library_gives(client, trading_model):
    assert client.post("/parse", json={"text": ORDER}).text == trading_model.parse(ORDER).to_json()
    texts = [ORDER, "", "🙂 show my positions"]
    parses = client.post("/parse/batch", json={"texts": texts}).json()["parses"]
    assert parses == [json.loads(trading_model.parse(text).to_json()) for text in texts]


def test_intents_limit_the_candidates(client):
    assert (
        client.post("/parse", json={"text": ORDER, "intents": ["sell"]}).json()["intent"] != "buy"
    )


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/parse", b"", 400, "JSON"),
        ("/parse", b'{"text": "\xff"}', 400, "UTF-8"),
        ("/parse", b'{"text": "\\ud800"}', 400, "JSON"),
        ("/parse", {}, 422, "text"),
        ("/parse", {"text": 5}, 422, "str"),
        ("/parse", {"text": "x" * 1001}, 422, "1000"),
        ("/parse", {"text": "x", "intent": ["buy"]}, 422, "unknown field"),
        ("/parse", {"text": "x", "intents": ["biy"]}, 422, "Did you mean 'buy'"),
        ("/parse", {"text": "x", "timezone": "Europe"}, 422, "timezone"),
        ("/parse", {"text": "x", "now": "0001-01-01T00:00:00Z"}, 422, "now"),
        ("/parse", {"text": "x" * 2**20}, 413, "1,048,576"),
        ("/parse/batch", {"texts": ["x"] * 1001}, 422, "1000"),
        ("/step", b'{"text": "x", "state": {"a": ' + b"[" * 100_000, 400, "JSON"),
        ("/list", {"name": "instruments"}, 422, "Did you mean 'instrument'"),
        ("/nowhere", {}, 404, "Not Found"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_requests(client, path, body, status, cause):
    response = client.post(path, content=body if isinstance(body, bytes) else json.dumps(body))
    assert response.status_code == status
    assert cause in response.json()["detail"]


def test_a_conversation_and_its_retry(client):
    def step(text, state=None):
        body = {"text": text, "state": state, "timezone": "Asia/Tokyo"}
        return client.post("/step", json=body).json()

    question = step("buy tesla")
    assert (question["status"], question["message"]) == ("ask", "How many?")
    last = "20", question["state"]
    if (reply := step(*last))["status"] == "confirm":
        last = "yes", reply["state"]
    (command,) = step(*last)["commands"]
    assert command["values"] == {"quantity": 20, "instrument": "TSLA"}
    assert step(*last)["commands"] == [command]
    assert step("yes", {"commands": "all"})["status"] == "expired"


def test_parse_all_gives_each_part(client, trading_model):
    text = "close my gold and buy 5 tsla"
    parses = client.post("/parse/all", json={"text": text}).json()["parses"]
    assert parses == [json.loads(part.to_json()) for part in trading_model.parse_all(text)]
    assert len(parses) == 2


def test_a_long_list_comes_in_pages(trading_model):
    added = {f"X{index}": [f"Firm {index}"] for index in range(250)}
    client = TestClient(
        create_app(trading_model.with_values("instrument", added)), "http://localhost"
    )
    body = {"name": "instrument", "search": "FIRM "}
    pages = [client.post("/list", json=body | {"offset": at}).json() for at in (0, 100, 200.0)]
    assert [page["total"] for page in pages] == [250] * 3
    assert {each["value"]: each["names"] for page in pages for each in page["values"]} == added


def test_metrics_count_requests_and_hold_nothing_typed(connect):
    client = connect()
    client.post("/parse", json={"text": "show my positions"})
    client.get("/secret")
    text = client.get("/metrics").text
    assert 'sayso_requests_total{route="/parse",status="200"} 1.0' in text
    assert 'sayso_requests_total{route="other",status="404"} 1.0' in text
    assert 'intent="show_positions"} 1.0' in text
    assert "secret" not in text


def test_commands_are_logged_on_request(connect, capsys):
    connect(log_commands=True).post("/parse", json={"text": ORDER})
    assert json.loads(capsys.readouterr().err)["text"] == ORDER


def client_of(app):
    return httpx2.AsyncClient(transport=httpx2.ASGITransport(app), base_url="http://127.0.0.1")


def concurrently(app, *requests):
    """The responses in the order that they finish."""

    async def run():
        async with client_of(app) as client:
            calls = [
                asyncio.create_task(client.request("POST" if body else "GET", path, json=body))
                for path, body in requests
            ]
            return [await call for call in asyncio.as_completed(calls)]

    return asyncio.run(run())


def test_a_batch_does_not_hold_up_other_requests(trading_model):
    requests = (
        ("/parse/batch", {"texts": [ORDER] * 30}),
        ("/parse", {"text": ORDER}),
        ("/health", None),
    )
    responses = concurrently(create_app(trading_model), *requests)
    assert [response.url.path for response in responses] == ["/health", "/parse", "/parse/batch"]


def test_overload_is_refused_at_once_and_passes(trading_model):
    app = create_app(trading_model, max_requests=2)
    responses = concurrently(app, *[("/parse/batch", {"texts": [ORDER] * 5})] * 4)
    assert [response.status_code for response in responses] == [503, 503, 200, 200]
    assert responses[0].headers["retry-after"] == "1"
    assert concurrently(app, ("/parse", {"text": ORDER}))[0].status_code == 200


def test_too_many_waiting_texts_are_overload_too(trading_model):
    responses = concurrently(
        create_app(trading_model), *[("/parse/batch", {"texts": [""] * 1000})] * 5
    )
    assert [response.status_code for response in responses] == [503, 200, 200, 200, 200]


@pytest.mark.parametrize(("max_requests", "size", "admitted"), [(3, 10, 3), (256, 2**20, 32)])
def test_stalled_uploads_count_towards_the_limits(trading_model, max_requests, size, admitted):
    async def run():
        resumed = asyncio.Event()

        async def stalling():
            yield b'{"text":""}'.ljust(size)
            await resumed.wait()

        async with client_of(create_app(trading_model, max_requests=max_requests)) as client:
            uploads = [client.post("/parse", content=stalling()) for _ in range(admitted + 1)]
            finishing = asyncio.as_completed(list(map(asyncio.create_task, uploads)), timeout=20)
            assert (await next(finishing)).status_code == 503
            assert (await client.get("/health")).status_code == 200
            resumed.set()
            assert [(await each).status_code for each in finishing] == [200] * admitted
            assert (await client.post("/parse", json={"text": ORDER})).status_code == 200

    asyncio.run(run())


def test_health_answers_during_a_long_parse(trading_model, monkeypatch):
    started, answered = Event(), Event()

    def parse(self, *arguments):
        started.set()
        assert answered.wait(10)
        return self.parse_many([ORDER], None, None)[0]

    async def run():
        async with client_of(create_app(trading_model)) as client:
            long = asyncio.create_task(client.post("/parse", json={"text": "㍿" * 1000}))
            assert await asyncio.to_thread(started.wait, 10)
            await client.get("/health")
            answered.set()
            return await long

    monkeypatch.setattr(type(trading_model.parser), "parse", parse)
    assert asyncio.run(run()).status_code == 200


def test_each_parsing_route_takes_a_customers_own_lists(client):
    values = {"instrument": {"i7": {"label": "Kite Ltd", "names": ["kite"]}, "ZED": ["zed"]}}
    body = {"text": "buy 5 kite", "values": values}
    batch = client.post("/parse/batch", json={"texts": ["buy 5 zed"], "values": values}).json()
    assert batch["parses"][0]["slots"][1]["value"] == "ZED"
    assert client.post("/parse", json=body).json()["slots"][1]["value"] == "i7"
    assert client.post("/parse/all", json=body).json()["parses"][0]["decision"] == "act"
    assert client.post("/step", json=body).json()["message"] == "Buy 5 Kite Ltd."
    assert "i7" not in client.post("/parse", json={"text": "buy 5 kite"}).text
    assert client.post("/parse", json=body | {"values": {"nothing": {}}}).status_code == 422


def test_a_step_takes_the_last_replys_context(client):
    context = client.post("/step", json={"text": "buy 5 tesla"}).json()["context"]
    reply = client.post("/step", json={"text": "same again but 7", "context": context}).json()
    assert reply["message"].startswith("Buy 7 TSLA?")


def test_the_log_has_parses_and_steps(connect, tmp_path):
    with connect(log=tmp_path / "log") as client:
        for path in ("/parse", "/step"):
            client.post(path, json={"text": "buy 5 tesla"})
    lines = map(json.loads, (tmp_path / "log").read_text().splitlines())
    assert [line["outcome"] for line in lines] == ["parsed", "ran"]
