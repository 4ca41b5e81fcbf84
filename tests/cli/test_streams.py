"""What commands do with their standard streams, and when they are stopped."""

import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest
from click.testing import CliRunner

from sayso.cli import main
from sayso.errors import SaysoError
from sayso.files import replacing

TINY = str(Path(__file__).parent.parent / "formats/1/pieces.sayso")
SAYSO = [sys.executable, "-m", "sayso"]

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and pipes")


@pytest.mark.parametrize("command", ["parse", "shell"])
@pytest.mark.parametrize(
    ("encoding", "line", "named"),
    [("latin-1", 2, "Latin-1"), ("utf-16", 1, "UTF-16"), ("utf-16-le", 1, "UTF-16")],
)
def test_input_that_is_not_utf8_stops_at_its_line(command, encoding, line, named):
    typed = "opening hours\nprice of nestlé\norder 2 apples\n".encode(encoding)
    result = CliRunner().invoke(main, [command, TINY], typed)
    assert result.exit_code == 2
    assert f"standard input:{line}: the encoding is not UTF-8, but perhaps {named}" in result.stderr
    assert ("opening hours" in result.stdout) == (line == 2)
    assert "nestl" not in result.stdout


def test_a_character_may_arrive_in_parts():
    class Trickle(io.BytesIO):
        def read(self, size=-1):
            return super().read(min(size, 2))

    typed = Trickle("日本\n日本語\n".encode() + "日".encode()[:2])
    result = CliRunner().invoke(main, ["parse", TINY, "--json"], typed)
    assert [json.loads(line)["text"] for line in result.stdout.splitlines()] == ["日本", "日本語"]
    assert "standard input:3: " in result.stderr


def test_an_argument_that_is_not_utf8_is_refused():
    result = CliRunner().invoke(main, ["parse", TINY, "price of nestl\udce9"])
    assert (result.exit_code, result.stdout) == (2, "")


def test_streams_are_utf8_whatever_the_locale():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    options = {"input": "é 日本".encode(), "capture_output": True, "env": environment}
    parsed = subprocess.run([*SAYSO, "parse", TINY, "--json"], **options)
    assert json.loads(parsed.stdout.decode())["text"] == "é 日本"
    assert "é日本" in subprocess.run([*SAYSO, "init", "é日本", "x"], **options).stderr.decode()


@posix
@pytest.mark.parametrize(
    ("arguments", "redirection", "message"),
    [
        (["--version"], ">/dev/full", "standard output: cannot write"),
        (["parse", TINY, "hello"], ">/dev/full", "standard output: cannot write"),
        (["parse", TINY, "hello"], ">&-", "standard output: cannot write to it (it is closed)"),
        (["parse", TINY], "<&-", "standard input: cannot read it (it is closed)"),
        (["shell", TINY], "<&-", "standard input: cannot read it (it is closed)"),
    ],
)
def test_a_stream_that_fails_gives_one_line(arguments, redirection, message):
    if "full" in redirection and not Path("/dev/full").exists():
        pytest.skip("needs a device that is always full")
    shell = ["sh", "-c", f'exec "$@" {redirection}', "sh"]
    done = subprocess.run([*shell, *SAYSO, *arguments], capture_output=True, text=True)
    [line] = done.stderr.splitlines()
    assert message in line
    assert done.returncode == 2


@posix
@pytest.mark.parametrize("stop", ["interrupt", "closed output", "kill"])
def test_parallel_parsing_ends_while_its_input_is_still_open(stop):
    command = [*SAYSO, "parse", TINY, "--json", "--jobs", "2"]
    pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, "bufsize": 0}
    with subprocess.Popen(command, **pipes, start_new_session=True) as process:
        process.stdin.write(b"opening hours\n")
        assert b"ask:hours" in process.stdout.readline()
        if stop == "interrupt":
            os.killpg(process.pid, signal.SIGINT)
        elif stop == "kill":
            process.kill()
        else:
            process.stdout.close()
            process.stdin.write(b"opening hours\n")
        assert process.wait(60) == (-signal.SIGKILL if stop == "kill" else 1)
        errors = process.stderr.read()  # ends only once every worker has
    assert stop == "kill" or errors.strip() in (b"", b"Aborted!")


@posix
def test_a_save_that_is_terminated_leaves_the_old_file_alone(tmp_path):
    script = """
import signal, sayso.files
with sayso.files.replacing("a.sayso") as file:
    file.write(b"new")
    signal.raise_signal(signal.SIGTERM)
"""
    (tmp_path / "a.sayso").write_text("old")
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path)
    assert done.returncode == -signal.SIGTERM
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a.sayso": "old"}


def test_a_save_leaves_a_programs_signal_handlers_as_they_were(tmp_path):
    before = signal.getsignal(signal.SIGTERM)
    with replacing(tmp_path / "a") as file:
        file.write(b"new")
    assert signal.getsignal(signal.SIGTERM) is before


@posix
def test_a_save_does_not_replace_a_pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(SaysoError, match="not a plain file"), replacing(tmp_path / "pipe"):
        pass
    assert (tmp_path / "pipe").is_fifo()
