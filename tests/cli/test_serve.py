import json
import signal
import socket
import subprocess
import sys
import time
from http.client import HTTPConnection

import pytest
from click.testing import CliRunner
from starlette.testclient import TestClient

import sayso
from sayso.cli import main


def fetch(port, path, body=None):
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request("POST" if body else "GET", path, body)
    with connection.getresponse() as response:
        text = response.read().decode()
    connection.close()
    return text


@pytest.mark.parametrize(("workers", "stop"), [(1, signal.SIGTERM), (2, signal.SIGINT)])
def test_it_serves_logs_no_command_and_finishes_what_is_in_flight(
    trading_model_path, workers, stop
):
    options = ["--port", "0", "--workers", str(workers)]
    command = [sys.executable, "-m", "sayso", "serve", trading_model_path, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as server:
        try:
            port = int(server.stdout.readline().split()[2].rpartition(b":")[2])
            for _ in range(6):
                assert "TSLA" in fetch(port, "/parse", '{"text": "buy 5 tesla"}')
            assert 'route="/parse",status="200"} 6.0' in fetch(port, "/metrics")
            batch = HTTPConnection("127.0.0.1", port, timeout=60)
            batch.request("POST", "/parse/batch", json.dumps({"texts": ["quote tesla"] * 200}))
            while 'intent="get_quote"' not in fetch(port, "/metrics"):
                time.sleep(0.02)
        finally:
            server.send_signal(stop)
        assert len(json.load(batch.getresponse())["parses"]) == 200
        batch.close()
        assert server.communicate(timeout=60)[0] == b""
    assert server.returncode == 0


def test_chosen_thresholds_are_in_force(trading_model_path, monkeypatch):
    apps = []
    monkeypatch.setattr("sayso.server.serving.serve", lambda make_app, *_: apps.append(make_app()))
    for options in ([], ["--act", "1", "--risky", "0.7", "--reject", "0.1"]):
        CliRunner().invoke(main, ["serve", str(trading_model_path), *options])
    clients = [TestClient(app, "http://127.0.0.1") for app in apps]
    parses = [client.post("/parse", json={"text": "quote tesla"}).json() for client in clients]
    assert [parse["decision"] for parse in parses] == ["act", "confirm"]
    assert clients[1].get("/model").json()["thresholds"] == {"act": 1, "risky": 0.7, "reject": 0.1}


def test_a_port_in_use(trading_model_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = CliRunner().invoke(main, ["serve", str(trading_model_path), "--port", port])
    assert (result.exit_code, "in use" in result.stderr) == (2, True)


def test_another_address_without_a_token_is_refused_before_anything_starts():
    arguments = ["serve", "absent.sayso", "--host", "0.0.0.0"]
    result = CliRunner().invoke(main, arguments, env={"SAYSO_TOKEN": None})
    assert (result.exit_code, "SAYSO_TOKEN" in result.stderr) == (2, True)


APP = """
import sayso

class Seat:
    def find(self, sentence):
        return [(n, n + 1) for n, word in enumerate(sentence.text.split()) if word == "aisle"]
    def resolve(self, text, now):
        return sayso.Resolution(text.upper())
    def samples(self, rng):
        return iter(lambda: "aisle", None)

app = sayso.App(types={"seat": Seat()})

@app.command(templates=["book the {seat}"], slots={"seat": "seat"}, risky=False)
def book(seat: str): ...

@app.command(examples=["leave"], risky=False)
def leave(): ...
"""


def test_an_apps_own_types_are_served(tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "seats.py").write_text(APP)
    sayso.train("seats:app", encoder=tiny_encoder, epochs=5).save("seats.sayso")
    apps = []
    monkeypatch.setattr("sayso.server.serving.serve", lambda make_app, *_: apps.append(make_app()))
    assert "--types MODULE:APP" in CliRunner().invoke(main, ["serve", "seats.sayso"]).output
    CliRunner().invoke(main, ["serve", "seats.sayso", "--types", "seats:app"])
    client = TestClient(apps[0], "http://127.0.0.1")
    parse = client.post("/parse", json={"text": "book the aisle"}).json()
    assert [slot["value"] for slot in parse["slots"]] == ["AISLE"]
