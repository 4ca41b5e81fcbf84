"""The manual's examples run, page by page, and its links lead somewhere."""

import json
import re
import shlex
import shutil
import socket
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.resources import files
from pathlib import Path
from threading import Thread

import httpx2
import pytest
from click.testing import CliRunner

from sayso.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PYTHON = re.compile(r"(?<!<!-- not run -->\n)^```python\n(.*?)^```", re.M | re.S)
BLOCK = re.compile(r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```', re.M | re.S)


class LanguageModel(BaseHTTPRequestHandler):
    """Stands in for OpenAI's chat completions, and calls the first tool that it is offered."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        name = request["tools"][0]["function"]["name"]
        function = {"name": name, "arguments": '{"quantity": 5, "instrument": "TSLA"}'}
        calls = [{"id": "1", "type": "function", "function": function}]
        body = {"choices": [{"message": {"role": "assistant", "tool_calls": calls}}]}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())
        self.server.calls += 1


@pytest.fixture
def language_model(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), LanguageModel) as server:
        server.calls = 0
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("OPENAI_API_KEY", "none")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if PYTHON.search(page.read_text()) and page.stem != "tutorial"],
    ids=lambda page: page.name,
)
def test_python_examples_run(page, trading_model_path, language_model, tmp_path, monkeypatch):
    shutil.copytree(files("sayso") / "examples/trading", tmp_path / "trading")
    shutil.copy(trading_model_path, tmp_path / "desk.sayso")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for example in PYTHON.findall(page.read_text()):
        exec(compile(example, page.name, "exec"), names)
    assert len(names) > 2
    assert language_model.calls == ("OpenAI" in names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(), flags=re.S)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_tutorial_runs_from_start_to_end(tmp_path, monkeypatch):
    page = (ROOT / "docs/tutorial.md").read_text()
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    names, decisions = {}, []
    for language, title, code in BLOCK.findall(page):
        if title:
            Path(title).write_text(code)
        elif language == "python":
            exec(compile(code, "tutorial.md", "exec"), names)
        else:
            for line in code.splitlines():
                result = CliRunner().invoke(main, shlex.split(line)[1:])
                assert result.exit_code == 0, result.output
                if line.startswith("sayso parse"):
                    decisions.append(result.stdout.splitlines()[1].split()[0])
    assert decisions[0] == "act"
    assert decisions[1:] == ["confirm", "reject"]
    assert Path("report.html").exists()


def test_the_recipes_serve_each_customer_their_own_list(trading_model_path, tmp_path):
    (_, title, service), (_, _, line) = BLOCK.findall((ROOT / "docs/recipes.md").read_text())
    (tmp_path / title).write_text(service)
    shutil.copy(trading_model_path, tmp_path / "desk.sayso")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        own = ["--bind", f"fd://{listener.fileno()}", "--no-control-socket"]
        command = [sys.executable, "-m", *shlex.split(line), *own]
        server = subprocess.Popen(command, cwd=tmp_path, pass_fds=[listener.fileno()])
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/say"
    client = httpx2.Client(timeout=120, trust_env=False)  # one connection, and so one worker

    def say(customer, text):
        return client.post(url, json={"text": text}, headers={"x-customer": customer}).json()

    try:
        assert say("ada", "sell 5 acme") == {"status": "done", "message": "Sold 5 ACME."}
        assert say("tom", "sell 5 acme")["status"] != "done"
        assert say("tom", "no")["status"] == "cancelled"
        assert say("ada", "same again but 7")["status"] == "confirm"
        assert say("tom", "yes")["status"] == "rejected"
        assert say("ada", "yes")["message"] == "Sold 7 ACME."
    finally:
        client.close()
        server.terminate()
        server.wait()
