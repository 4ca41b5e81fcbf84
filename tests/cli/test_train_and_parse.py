import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from sayso.cli import main

TINY = str(Path(__file__).parent.parent / "formats/1/pieces.sayso")


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), stdin)


def test_training_names_the_examples_that_it_gets_wrong(tmp_path, tiny_encoder):
    lines = [{"text": "opening hours", "intent": name} for name in ("first", "second")]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, lines)))
    options = "--encoder", tiny_encoder, "--epochs", 50
    result = run("train", tmp_path / "a.jsonl", "-o", tmp_path / "a.sayso", *options)
    assert (result.exit_code, result.stdout) == (0, "")
    assert "a.jsonl:" in result.stderr
    assert "    read  " in result.stderr


@pytest.mark.parametrize("output", ["domain.yaml", "absent/a.sayso", "."])
def test_a_bad_output_is_refused_before_training(tiny_domain, output):
    result = run("train", tiny_domain, "-o", tiny_domain.parent / output)
    assert result.exit_code == 2
    assert "intents:" in tiny_domain.read_text()


def test_a_parse_reads_well(trading_model_path):
    lines = run("parse", trading_model_path, "buy tesla").stdout.splitlines()
    assert "confirm buy(instrument=TSLA)" in lines[1]
    assert lines[-1].endswith("- The quantity is missing.")


def test_control_characters_do_not_reach_the_terminal():
    assert "\\x1b]0;" in run("parse", TINY, "order \x1b]0;title").stdout


def test_each_input_line_gets_one_output_line():
    typed = b"\xef\xbb\xbforder 2 apples\r\n\n\x00\n" + b"x" * 50_000 + b"\nopening hours"
    result = run("parse", TINY, "--json", stdin=typed)
    parses = [json.loads(line) for line in result.stdout.splitlines()]
    assert [parse["intent"] for parse in parses] == ["order", None, None, None, "ask:hours"]
    assert parses[0]["text"] == "order 2 apples"
    assert result.exit_code == 2
    assert "standard input:4: over the limit" in result.stderr


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_lines_down_a_pipe_are_answered_at_once_and_in_order(jobs):
    command = [sys.executable, "-m", "sayso", "parse", TINY, "--json", "--jobs", jobs]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        print("opening hours", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["intent"] == "ask:hours"
        texts = [f"order {count} apples" for count in range(2000)]
        output, _ = process.communicate("\n".join(texts), timeout=60)
    assert [json.loads(line)["text"] for line in output.splitlines()] == texts
    assert process.returncode == 0
