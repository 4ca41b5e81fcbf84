import errno
import os
import shlex
from importlib.resources import files

import pytest
from click.testing import CliRunner

from sayso.cli import main
from sayso.sources import read_domain

BUNDLED = sorted(entry.name for entry in (files("sayso") / "examples").iterdir())


def init(name, folder):
    return CliRunner().invoke(main, ["init", name, str(folder)])


@pytest.mark.parametrize("name", BUNDLED)
def test_each_example_is_a_domain_with_a_risky_intent(name, tmp_path):
    folder = tmp_path / "new" / "domain"
    assert init(name, folder).exit_code == 0
    schema = read_domain(folder / "domain.yaml").schema
    assert any(intent.risky for intent in schema.intents.values())


def test_the_next_step_can_be_pasted_into_a_shell(tmp_path):
    folder = tmp_path / "my home"
    lines = init("starter", folder).stdout.splitlines()
    train = next(line for line in lines if "sayso train" in line)
    assert shlex.split(train)[2] == str(folder / "domain.yaml")


def test_other_files_in_the_folder_stay(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert init("starter", tmp_path).exit_code == 0
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_one_file_in_the_way_stops_the_whole_copy(tmp_path):
    (tmp_path / "train.jsonl").write_text("mine")
    result = init("trading", tmp_path)
    assert result.exit_code == 2
    assert "train.jsonl" in result.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"train.jsonl": "mine"}


def test_a_dangling_link_is_not_written_through(tmp_path):
    (tmp_path / "domain.yaml").symlink_to(tmp_path / "elsewhere.yaml")
    assert init("starter", tmp_path).exit_code == 2
    assert not (tmp_path / "elsewhere.yaml").exists()


def test_a_full_disk_leaves_no_half_copy(tmp_path, monkeypatch):
    synced = []

    def fill_up_after_two(descriptor):
        synced.append(descriptor)
        if len(synced) > 2:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fill_up_after_two)
    result = init("trading", tmp_path)
    assert result.exit_code == 2
    assert "No space left" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_file_cannot_be_the_folder(tmp_path):
    (tmp_path / "desk").write_text("mine")
    result = init("trading", tmp_path / "desk")
    assert result.exit_code == 2
    assert "cannot make the folder" in result.stderr


def test_a_misspelt_name_gets_the_nearest(tmp_path):
    result = init("tradng", tmp_path / "desk")
    assert result.exit_code == 2
    assert "Did you mean 'trading'?" in result.stderr
    assert not (tmp_path / "desk").exists()
