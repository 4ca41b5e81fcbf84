"""Requests a second of `sayso serve` and of Rasa's server, and a soak of each Sayso model.

    python -m benchmarks.server

The models are of the bundled trading domain. Each server gets one core and wrk gets another.
"""

import argparse
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.request import ProxyHandler, build_opener

from benchmarks.cache import SCRATCH
from benchmarks.datasets import dataset
from benchmarks.models import ARCHS, model_path, peer_model
from benchmarks.peers.engines import environment, program
from benchmarks.results import commit, record_table

RASA, ENVIRONMENT = program("rasa").parent, environment()
LINES = dataset("trading").lines
CONNECTIONS, SOAK_CONNECTIONS = 16, 64

# Sends the file's lines in turn, and prints the totals as JSON.
WRK_SCRIPT = """
local requests, sent = {}, 0
function init(args)
  for line in io.lines(args[1]) do
    requests[#requests + 1] = wrk.format("POST", nil, {["Content-Type"] = "application/json"}, line)
  end
end
function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end
function done(total, latency)
  local e = total.errors
  local errors = e.connect + e.read + e.write + e.status + e.timeout
  print(string.format("[%f, %f, %d, %d]", total.requests / total.duration * 1e6,
    latency:percentile(99) / 1e3, total.requests, errors))
end
"""


class Load(NamedTuple):
    rate: float
    p99_ms: float
    requests: int
    errors: int


class Server(NamedTuple):
    url: str
    pid: int

    def load(self, path: str, connections: int, seconds: int) -> Load:
        lines = LINES.read_text(encoding="utf-8").splitlines()
        bodies = [json.dumps({"text": json.loads(line)["text"]}) for line in lines]
        script, requests = SCRATCH.path("load.lua"), SCRATCH.path("bodies.jsonl")
        script.write_text(WRK_SCRIPT)
        requests.write_text("\n".join(bodies))
        options = f"-t1 -c{connections} -d{seconds} --timeout 30".split()
        wrk = ["wrk", *options, "-s", str(script), self.url + path, "--", str(requests)]
        return Load(*json.loads(subprocess.check_output(on_core(0, wrk)).splitlines()[-1]))

    def rate(self, seconds: int) -> Load:
        self.load("/model/parse", CONNECTIONS, max(1, seconds // 5))  # to warm up
        return self.load("/model/parse", CONNECTIONS, seconds)

    def megabytes(self) -> float:
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def on_core(index: int, command: Sequence[str | Path]) -> list[str | Path]:
    return ["taskset", "-c", str(sorted(os.sched_getaffinity(0))[index]), *command]


@contextmanager
def running(command: Sequence[str | Path]) -> Iterator[Server]:
    """A server on a free loopback port, once it answers."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url, log_path = f"http://127.0.0.1:{port}", SCRATCH.path("server.log")
    command = on_core(-1, [*command, "--port", str(port)])
    with (
        log_path.open("w") as log,
        subprocess.Popen(
            command, env=ENVIRONMENT, cwd=log_path.parent, stdout=log, stderr=log
        ) as process,
    ):
        try:
            while not _answers(url):
                if process.poll() is not None:
                    sys.exit(f"The server stopped. See {log_path}.")
                time.sleep(0.5)
            yield Server(url, process.pid)
        finally:
            process.terminate()


def _answers(url: str) -> bool:
    try:
        with build_opener(ProxyHandler({})).open(f"{url}/model/parse", b'{"text": "hi"}', 60):
            return True
    except OSError:
        return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=10, help="of each rate")
    parser.add_argument("--soak", type=int, default=60, help="seconds of each soak")
    arguments = parser.parse_args()
    if not shutil.which("wrk"):
        sys.exit("The load comes from wrk. Install it, as with: apt-get install wrk")
    commit()

    rows, rasa_rate = [], None
    if RASA.exists():
        model = peer_model("rasa", "trading-minimal").path / "nlu.tar.gz"
        options = ["--enable-api", "--interface", "127.0.0.1", "--model", str(model)]
        with running([RASA / "rasa", "run", *options]) as server:
            load = server.rate(arguments.seconds)
            rasa_rate = load.rate
            rows.append(
                [*_rate_cells("Rasa 3.6", load, rasa_rate), "", f"{server.megabytes():.0f}"]
            )
    for arch in ARCHS.values():
        name, path = f"Sayso, {arch}", model_path("trading", arch)
        with running([sys.executable, "-m", "sayso", "serve", path.resolve()]) as server:
            load = server.rate(arguments.seconds)
            before = server.megabytes()
            soak = server.load("/parse", SOAK_CONNECTIONS, arguments.soak)
            memory = f"{before:.0f} → {server.megabytes():.0f}"
        errors = f"{soak.errors:,} in {soak.requests:,}"
        rows.append([*_rate_cells(name, load, rasa_rate), errors, memory])

    header = ["server", "requests/s", "× Rasa", "p99 ms", "soak errors", "resident MB"]
    record_table("server", [0], [header, *rows])


def _rate_cells(name: str, load: Load, rasa_rate: float | None) -> list[str]:
    if load.errors:
        sys.exit(f"{name} failed {load.errors} of {load.requests} requests, so it has no rate.")
    ratio = f"{load.rate / rasa_rate:.1f}" if rasa_rate else ""
    return [name, f"{load.rate:,.0f}", ratio, f"{load.p99_ms:.0f}"]


if __name__ == "__main__":
    main()
