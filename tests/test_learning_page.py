"""docs/learning.md runs from start to end, with a tiny encoder in place of the real one."""

import re
import shlex
import subprocess
from pathlib import Path

from click.testing import CliRunner

import sayso
from sayso.cli import main, review, review_screen

PAGE = Path(__file__).parent.parent / "docs/learning.md"
# These give the right labels whatever a network of random weights has made of the lines.
KEYS = {
    "sign me up for 3 mangoes": ["tab", *"ord1", *"af0", *"e1", *"f2", "enter"],
    "my cherries were sour": ["-"],
}


def reviewer(session):
    for _ in range(session.total):
        for key in KEYS[session.candidate.parse.text]:
            session.press(key)


def test_the_loop(tiny_encoder, tmp_path, monkeypatch):
    blocks = re.findall(r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```', PAGE.read_text(), re.M | re.S)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(review, "_has_terminal", lambda: True)
    monkeypatch.setattr(review_screen, "run_screen", reviewer)
    for language, title, code in blocks:
        if title:
            Path(title).write_text(code)
        elif language == "python":
            exec(compile(code, PAGE.name, "exec"), {})
        for line in code.splitlines() if language == "sh" else ():
            program, *arguments = shlex.split(line)
            if program != "sayso":
                subprocess.run(line, shell=True, check=True)
                continue
            quick = ["--encoder", str(tiny_encoder), "--epochs", "1"] * (arguments[0] == "train")
            result = CliRunner().invoke(main, arguments + quick)
            assert result.exit_code == 0, result.output
    old, new = (sayso.load(f"{name}.sayso") for name in ("old", "new"))
    assert old.parse("sign me up for 12 apples").decision != "act"
    assert new.parse("sign me up for 12 apples").decision == "act"
    assert new.parse("my cherries were sour").decision == "reject"
