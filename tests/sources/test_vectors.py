import bz2
import gzip
import io
import lzma
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from sayso.errors import SaysoError, SourceError
from sayso.sources.formats import vectors
from sayso.sources.formats.vectors import fetch_glove, read_vectors

TEXT = b"the 1 2 3\nof 4 5 6\nrare 7 8 9\nParis 0.5 -1e-2 0\n"
EXPECTED = {"the": [1, 2, 3], "of": [4, 5, 6], "paris": pytest.approx([0.5, -0.01, 0])}


def zipped(content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("glove.1d.txt", b"the 1\n")
        archive.writestr("glove.3d.txt", content)
    return buffer.getvalue()


def read(path):
    return {word: row.tolist() for word, row in read_vectors(path, {"paris"}, 2).items()}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("v.txt", TEXT),
        ("v.txt.gz", gzip.compress(TEXT)),
        ("v.BZ2", bz2.compress(TEXT)),
        ("v.xz", lzma.compress(TEXT)),
        ("v.zip", zipped(TEXT)),
        ("untidy.txt", b"\xef\xbb\xbf" + TEXT.replace(b"\n", b" \r\n\r\n")),
        ("counted.vec", b"4 3\n" + TEXT + b"THE 0 0 0\n"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_reads_the_commonest_words_and_the_wanted(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert read(tmp_path / name) == EXPECTED


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("v.txt", b"the 1 2\nof 1\n", "v.txt:2: this vector has 1 numbers"),
        ("v.txt", b"the cat sat\n", "v.txt:1: this is not a word vector"),
        ("v.txt", b"the 1 nan\n", "v.txt:1: this is not a word vector"),
        ("v.txt", b"the\n", "v.txt:1: this is not a word vector"),
        ("v.txt", b"\n", "holds no vectors"),
        ("v.txt", b"a" * 200_000, "over the limit"),
        ("v.gz", gzip.compress(TEXT)[:-12], "cannot read the vectors"),
        ("v.zip", TEXT, "cannot read the vectors"),
    ],
    ids=range(8),
)
def test_names_what_is_wrong(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(SourceError, match=message):
        read(tmp_path / name)


@pytest.fixture
def makers(tmp_path, monkeypatch):
    """A stand-in for the makers' site, on this machine. It serves its `replies` in turn."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body = server.replies.pop(0)
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(vectors, "GLOVE_URL", f"http://127.0.0.1:{server.server_port}/g.zip")
        monkeypatch.setattr(vectors, "user_cache_path", lambda name: tmp_path / name)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_fetches_once(makers):
    makers.replies = [(200, zipped(TEXT)), (500, b"")]
    assert fetch_glove() == fetch_glove()
    assert read(fetch_glove()) == EXPECTED
    assert len(makers.replies) == 1


@pytest.mark.parametrize(
    "reply", [(404, b""), (200, b"<html>Sign in"), (200, zipped(TEXT)[:100])], ids=range(3)
)
def test_a_failed_fetch_leaves_nothing_and_can_be_tried_again(makers, tmp_path, reply):
    makers.replies = [reply, (200, zipped(TEXT))]
    with pytest.raises(SaysoError, match=r"cannot fetch GloVe.*--vectors"):
        fetch_glove()
    assert not list((tmp_path / "sayso").iterdir())
    assert read(fetch_glove()) == EXPECTED
