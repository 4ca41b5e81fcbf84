"""The file format: a zip archive of JSON and ONNX. Reading one runs none of it as code."""

import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import msgspec

from sayso.errors import Location, ModelFileError
from sayso.files import FilePath, replacing
from sayso.runtime.migrations import migrated

FORMAT_VERSION = 2
MAX_UNPACKED_BYTES = 1_000_000_000
_HEADER = "sayso.json"


class _Header(msgspec.Struct):
    format: int
    kind: str
    networks: dict[str, int] = {}  # each one's CRC-32, so that another model's is noticed


class NewerFileError(Exception):
    """Raised within `open_archive` for what only a later release knows, which it names."""


def write_archive(path: FilePath, kind: str, parts: Mapping[str, bytes]) -> None:
    networks = {name: zlib.crc32(part) for name, part in parts.items() if name.endswith(".onnx")}
    header = msgspec.json.encode(_Header(FORMAT_VERSION, kind, networks))
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, content in {_HEADER: header, **parts}.items():
            # Weights barely shrink, and inflating them would slow every start.
            method = zipfile.ZIP_STORED if name in networks else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), content, method)


@contextmanager
def open_archive(path: FilePath, kind: str) -> Iterator[dict[str, bytes]]:
    """The archive's parts by name. A part that the caller cannot decode is reported as damage."""
    where = Location(path)
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise ModelFileError(
                    f"it unpacks to over {MAX_UNPACKED_BYTES:,} bytes, the limit for a model. "
                    "Train with a smaller encoder.",
                    where,
                )
            parts = {entry.filename: _read(archive, entry) for entry in archive.infolist()}
            header = msgspec.json.decode(parts.pop(_HEADER), type=_Header)
            if header.format > FORMAT_VERSION:
                raise NewerFileError(f"format {header.format}")
            if any(crc != archive.getinfo(name).CRC for name, crc in header.networks.items()):
                raise ValueError("a network was replaced")
        if header.kind != kind:
            raise ModelFileError(f"this is a {header.kind} file, but a {kind} is needed.", where)
        yield migrated(parts, header.format)
    except NewerFileError as error:
        raise ModelFileError(
            f"it was made by a newer Sayso: this one does not know {error}. Upgrade Sayso.", where
        ) from error
    except OSError as error:
        raise ModelFileError(
            f"cannot read the {kind} ({error.strerror}). Check the path.", where
        ) from error
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        RuntimeError,
        ValueError,
    ) as error:
        raise ModelFileError(
            f"this is not a Sayso {kind}, or it is damaged. Copy it again, or train a new one.",
            where,
        ) from error


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("zipfile cannot bound what other methods unpack to")
    with archive.open(entry) as part:
        return part.read(entry.file_size + 1)  # bounded, even if the stated size is a lie
