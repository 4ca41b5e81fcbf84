import msgspec
import pytest
from click.testing import CliRunner
from starlette.testclient import TestClient

import sayso
from sayso.cli import main
from sayso.desk import model as desk_model
from sayso.desk.app import create_app


@pytest.fixture
def client(trader):
    return TestClient(create_app(trader.session), base_url="http://127.0.0.1:8050")


def test_another_site_cannot_trade_or_look(client, trader):
    order = {"text": "buy 10 tesla", "request_id": "1"}
    foreign = client.post("/api/command", json=order, headers={"Origin": "http://other.test"})
    assert foreign.status_code == 403
    assert client.get("/api/picture", headers={"Host": "other.test"}).status_code == 403
    assert trader.sees("log") == []
    assert "frame-ancestors 'none'" in client.get("/").headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("command", b'{"text": "buy 10 tesla"}', 422),
        ("preview", b'{"text": "\xff"}', 422),
        ("preview", b"[", 422),
        ("preview", b" " * 20_000, 413),
        ("chart", b'{"symbol": "ACME"}', 422),
        ("chart", b'{"symbol": "TSLA", "timeframe": "P9Y"}', 422),
    ],
    ids=["no-id", "not-utf8", "not-json", "too-large", "no-symbol", "no-timeframe"],
)
def test_a_bad_request_is_refused(client, path, body, status):
    assert client.post(f"/api/{path}", content=body).status_code == status
    assert client.get("/api/picture").json()["tabs"] == ["SPY"]


def test_an_overlong_command_gets_an_answer_and_no_trade(client):
    message = {"text": "buy 10 tesla" + " " * 1000 + "not", "request_id": "1"}
    picture = client.post("/api/command", json=message).json()["picture"]
    assert "over the limit" in picture["log"][-1]["text"]
    assert picture["fills"] == []


@pytest.fixture
def trainings(monkeypatch, tmp_path, trading_model):
    """Each call of `sayso.train`, which gives a ready model. The cache folder is empty."""
    calls = []

    def train(source, **options):
        calls.append((source.name, options))
        return trading_model

    monkeypatch.setattr(sayso, "train", train)
    monkeypatch.setattr(desk_model, "user_cache_path", lambda name: tmp_path / "cache" / name)
    return calls


def test_the_first_use_trains_and_later_ones_do_not(trainings):
    notes = []
    for _ in range(2):
        assert desk_model.bundled_model(notes.append).parse("buy 5 tesla").intent == "buy"
    assert trainings == [("domain.yaml", {"progress": True})]
    assert len(notes) == 1 and str(desk_model.cache_path()) in notes[0]


def test_a_damaged_cache_is_replaced(trainings):
    path = desk_model.cache_path()
    path.parent.mkdir(parents=True)
    path.write_bytes(b"half a model")
    desk_model.bundled_model(lambda note: None)
    assert len(trainings) == 1
    assert "buy" in sayso.load(path).schema.intents


def test_a_cache_that_cannot_be_made_is_reported_before_training(trainings, tmp_path):
    (tmp_path / "cache").write_text("a file")
    with pytest.raises(sayso.SaysoError, match="--model"):
        desk_model.bundled_model(lambda note: None)
    assert not trainings


def test_the_cache_follows_the_version_and_the_domain_files(monkeypatch, tmp_path):
    monkeypatch.setattr(desk_model, "_EXAMPLE", tmp_path)
    paths = set()
    for version, content in (("1", "a"), ("1", "b"), ("2", "b"), ("2", "b")):
        monkeypatch.setattr(desk_model, "version", lambda _, version=version: version)
        (tmp_path / "train.jsonl").write_text(content)
        paths.add(desk_model.cache_path())
    assert len(paths) == 3


def test_a_model_of_another_domain_is_refused(trading_model, tmp_path):
    parts = trading_model.parts()
    manifest = msgspec.json.decode(parts["manifest.json"])
    intents = manifest["schema"]["intents"]
    manifest["schema"]["intents"] = {f"home_{name}": each for name, each in intents.items()}
    path = tmp_path / "home.sayso"
    sayso.Model(parts | {"manifest.json": msgspec.json.encode(manifest)}).save(path)
    result = CliRunner().invoke(main, ["desk", "--model", str(path), "--port", "0"])
    assert result.exit_code == 2
    assert "home.sayso: this is not a model of the trading example" in result.stderr
