import json
import zipfile
from pathlib import Path

import pytest

import sayso
from sayso.runtime import archive

STORED = Path(__file__).parent.parent / "formats"


def rewritten(tmp_path, changes):
    path = tmp_path / "changed.sayso"
    with zipfile.ZipFile(STORED / "1/pieces.sayso") as old, zipfile.ZipFile(path, "w") as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | changes).items():
            if content is not None:
                new.writestr(name, content)
    return path


def test_a_newer_file_asks_for_an_upgrade(tmp_path):
    header = json.dumps({"format": archive.FORMAT_VERSION + 1, "kind": "model"})
    with pytest.raises(sayso.ModelFileError, match="Upgrade Sayso"):
        sayso.load(rewritten(tmp_path, {"sayso.json": header}))


@pytest.mark.parametrize("part", ["sayso.json", "manifest.json", "network.onnx", "tokenizer.json"])
@pytest.mark.parametrize("content", [None, b"", b"{}", b"\x80junk"])
def test_a_damaged_part_is_named_as_damage(tmp_path, part, content):
    with pytest.raises(sayso.ModelFileError, match=r"changed\.sayso.*damaged"):
        sayso.load(rewritten(tmp_path, {part: content}))


def test_cut_flipped_and_foreign_files_are_refused(tmp_path):
    whole = (STORED / "1/pieces.sayso").read_bytes()
    middle = len(whole) // 2
    flipped = whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]
    for content in (b"", whole[:middle], flipped, b"cos\nsystem\n."):
        (tmp_path / "bad").write_bytes(content)
        with pytest.raises(sayso.ModelFileError, match="not a Sayso model"):
            sayso.load(tmp_path / "bad")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(sayso.ModelFileError, match=r"absent\.sayso.*Check the path"):
        sayso.load(tmp_path / "absent.sayso")


def test_a_file_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(archive, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(sayso.ModelFileError, match="unpacks to over 1,000 bytes"):
        sayso.load(STORED / "1/pieces.sayso")


@pytest.mark.parametrize(
    ("failure", "raised"),
    [
        (OSError(28, "No space left on device"), sayso.SaysoError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_failed_save_leaves_the_earlier_file_whole(tmp_path, monkeypatch, failure, raised):
    def fail(_):
        raise failure

    path = tmp_path / "model.sayso"
    path.write_bytes(b"earlier")
    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(raised):
        sayso.load(STORED / "1/pieces.sayso").save(path)
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [
        (path.name, b"earlier")
    ]


def test_an_unknown_encoding_asks_for_an_upgrade(tmp_path):
    with zipfile.ZipFile(STORED / "1/pieces.sayso") as old:
        manifest = json.loads(old.read("manifest.json")) | {"encoding": "sounds"}
    with pytest.raises(sayso.ModelFileError, match=r"newer.*'sounds'.*Upgrade"):
        sayso.load(rewritten(tmp_path, {"manifest.json": json.dumps(manifest)}))


@pytest.mark.parametrize("other", ["cased", "words", "letters"])
def test_another_models_network_is_named_as_damage(tmp_path, other):
    with zipfile.ZipFile(STORED / f"1/{other}.sayso") as theirs:
        path = rewritten(tmp_path, {"network.onnx": theirs.read("network.onnx")})
    with pytest.raises(sayso.ModelFileError, match="damaged"):
        sayso.load(path)


def test_a_network_of_the_same_shape_cannot_be_swapped_in(tmp_path):
    sayso.load(STORED / "1/pieces.sayso").save(tmp_path / "own")
    with (
        zipfile.ZipFile(tmp_path / "own") as own,
        zipfile.ZipFile(tmp_path / "mixed", "w") as mixed,
    ):
        for name in own.namelist():
            mixed.writestr(name, own.read(name).replace(b"onnx.quantize", b"onnx.QUANTIZE"))
    with pytest.raises(sayso.ModelFileError, match="damaged"):
        sayso.load(tmp_path / "mixed")
