"""Install peers, each with its own Python, in benchmarks/.peers or the folder SAYSO_PEERS names."""

import argparse
import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

from benchmarks.peers.engines import INSTALLS, PEERS, SNIPS_RESOURCES, program

_SNIPS_ORIGIN = "https://raw.githubusercontent.com/snipsco/snips-nlu-resources/c8af351/en"
_SNIPS_FILES = (
    "gazetteers/top_10000_words.txt",
    "gazetteers/top_10000_words_stemmed.txt",
    "noise.txt",
    "stemming/stems.txt",
    "stop_words.txt",
    "word_clusters/brown_clusters.txt",
)
_SNIPS_SHA256 = "cd5c4f7f31eee8f0173fad6e5b268caa1222729f03c4ff04a7acd04624e2a9a3"  # of all, joined
_SNIPS_METADATA = {
    "name": "snips_nlu_en",
    "language": "en",
    "version": "0.2.3",
    "gazetteers": ["top_10000_words", "top_10000_words_stemmed"],
    "word_clusters": ["brown_clusters"],
    "stop_words": "stop_words",
    "stems": "stems",
    "noise": "noise",
}


def fetch_snips_resources(origin: str, folder: Path, sha256: str) -> None:
    remedy = "Set SNIPS_RESOURCES to a folder that holds Snips' English resources."
    files = {}
    for name in _SNIPS_FILES:
        try:
            with urlopen(f"{origin}/{name}", timeout=60) as response:
                files[name] = response.read()
        except OSError as error:
            sys.exit(f"Cannot fetch {origin}/{name} ({error}). {remedy}")
    if hashlib.sha256(b"".join(files.values())).hexdigest() != sha256:
        sys.exit(f"The files at {origin} do not have the pinned checksum. {remedy}")
    for name, content in (files | {"metadata.json": json.dumps(_SNIPS_METADATA).encode()}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers", nargs="+", choices=PEERS)
    names = parser.parse_args().peers
    if not shutil.which("uv"):
        sys.exit("The peers need older Pythons, which uv provides. Run: pip install uv")
    for name in names:
        peer = PEERS[name]
        for arguments in (
            ["venv", "--allow-existing", "--no-project", "--python", peer.python, INSTALLS / name],
            ["pip", "install", "--python", program(name), *peer.requirements],
        ):
            if subprocess.run(["uv", *arguments]).returncode:
                sys.exit(f"{peer.title} was not installed. See uv's message above.")
    if "snips" in names and not (SNIPS_RESOURCES / "metadata.json").exists():
        fetch_snips_resources(_SNIPS_ORIGIN, SNIPS_RESOURCES, _SNIPS_SHA256)


if __name__ == "__main__":
    main()
