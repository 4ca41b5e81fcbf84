"""Clients that keep the server waiting. It runs on loopback with 256 file descriptors."""

import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection

import pytest

pytest.importorskip("resource")

SERVER = """
import asyncio, resource, sys
from starlette.responses import Response
from sayso.server import connections
from sayso.server.guards import LOCAL, Guard
from sayso.server.serving import serve

async def app(scope, receive, send):
    if scope["type"] == "http":
        open(sys.executable, "rb").close()  # fails unless a descriptor is spare
        await asyncio.sleep(2 * connections.PATIENCE if scope["path"] == "/slow" else 0)
        await Response(bytes(1 << 24 if scope["path"] == "/large" else 2))(scope, receive, send)

resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
connections.PATIENCE = float(sys.argv[1])
serve(lambda: Guard(app), LOCAL, 0)
"""
PATIENCE = 0.7
UPLOAD = b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100000\r\n\r\n"
GET = b"GET %s HTTP/1.1\r\nHost: localhost\r\n\r\n"


@contextmanager
def running(patience):
    command = [sys.executable, "-c", SERVER, str(patience)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = int(server.stderr.readline().split()[2].rpartition(":")[2])
            assert status(port) == 200
            yield port
        finally:
            server.kill()
        assert server.stderr.read() == ""


@pytest.fixture(scope="module")
def port():
    with running(PATIENCE) as port:
        yield port


def connect(port):
    return socket.create_connection(("127.0.0.1", port), timeout=20)


def status(port, path="/", body=None):
    client = HTTPConnection("127.0.0.1", port, timeout=20)
    client.request("POST" if body else "GET", path, body)
    with client.getresponse() as response:
        client.close()
        return response.status


def bytes_until_dropped(client):
    """Raises TimeoutError if the connection stays open."""
    total = 0
    with suppress(ConnectionError):
        while chunk := client.recv(1 << 20):
            total += len(chunk)
    return total


@pytest.mark.parametrize("sent", [b"", b"POST / HT", UPLOAD + bytes(90_000)], ids=len)
def test_a_client_that_stops_sending_is_dropped(port, sent):
    with connect(port) as client:
        client.sendall(sent)
        assert bytes_until_dropped(client) == 0


@pytest.mark.parametrize(
    "start",
    [b"GET / HTTP/1.1\r\nName: ", UPLOAD, UPLOAD.replace(b"localhost", b"refused.example")],
    ids=["headers", "body", "refused body"],
)
def test_a_trickle_is_dropped(port, start):
    with connect(port) as client, pytest.raises(ConnectionError):
        client.sendall(start)
        for _ in range(200):
            client.sendall(b"x")
            time.sleep(0.05)


def test_a_client_that_never_reads_is_dropped(port):
    with connect(port) as client, pytest.raises(ConnectionError):
        client.sendall(GET % b"/large")
        for _ in range(200):
            client.sendall(b"\r\n")  # HTTP allows empty lines between requests
            time.sleep(0.05)


@pytest.mark.parametrize(
    ("start", "again"),
    [(b"GET / HTTP/1.1\r\n", b"Name: value\r\n"), (b"", GET % b"/slow")],
    ids=["headers", "requests"],
)
def test_what_is_held_for_one_client_has_a_limit(port, start, again):
    with connect(port) as client, pytest.raises(ConnectionError):
        client.sendall(start + again * 1_000_000)


def test_a_slow_answer_upload_or_download_is_not_dropped(port):
    def chunks():
        for _ in range(20):
            time.sleep(PATIENCE / 10)
            yield bytes(2000)

    def download():
        with connect(port) as client, client.makefile("rb") as stream:
            client.sendall(GET % b"/large")
            return sum(time.sleep(PATIENCE / 10) or len(stream.read(1 << 19)) for _ in range(32))

    with ThreadPoolExecutor() as pool:
        answer, size = pool.submit(status, port, "/slow"), pool.submit(download)
        assert (status(port, body=chunks()), answer.result(), size.result()) == (200, 200, 1 << 24)


def test_idle_connections_make_room_when_descriptors_run_short():
    with running(patience=600) as port, ExitStack() as idle:
        for _ in range(270):
            idle.enter_context(connect(port))
        assert status(port) == 200


def test_more_requests_than_descriptors_wait_their_turn(port):
    with ExitStack() as stack:
        clients = []
        for _ in range(300):
            clients.append(stack.enter_context(connect(port)))
            clients[-1].sendall(GET % b"/")
        assert {client.recv(12) for client in clients} == {b"HTTP/1.1 200"}
