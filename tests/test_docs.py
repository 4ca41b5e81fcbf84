"""The manual's examples run, page by page, and its links lead somewhere."""

import re
import shlex
import shutil
from importlib.resources import files
from pathlib import Path

import pytest
from click.testing import CliRunner

from sayso.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PYTHON = re.compile(r"(?<!<!-- not run -->\n)^```python\n(.*?)^```", re.M | re.S)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if PYTHON.search(page.read_text()) and page.stem != "tutorial"],
    ids=lambda page: page.name,
)
def test_python_examples_run(page, trading_model_path, tmp_path, monkeypatch):
    shutil.copytree(files("sayso") / "examples/trading", tmp_path / "trading")
    shutil.copy(trading_model_path, tmp_path / "desk.sayso")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for example in PYTHON.findall(page.read_text()):
        exec(compile(example, page.name, "exec"), names)
    assert len(names) > 2


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(), flags=re.S)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_tutorial_runs_from_start_to_end(tmp_path, monkeypatch):
    page = (ROOT / "docs/tutorial.md").read_text()
    monkeypatch.chdir(tmp_path)
    names, decisions = {}, []
    for language, title, code in re.findall(
        r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```', page, re.M | re.S
    ):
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
    assert decisions[0] != "reject"
    assert decisions[1:] == ["confirm", "reject"]
    assert Path("report.html").exists()
