"""Which peers there are, and where they are installed."""

import os
from pathlib import Path
from typing import NamedTuple

INSTALLS = Path(os.environ.get("SAYSO_PEERS", Path(__file__).parents[1] / ".peers")).resolve()
SNIPS_RESOURCES = Path(os.environ.get("SNIPS_RESOURCES", INSTALLS / "snips-en")).resolve()
PEER_SEED = 42  # as set in the runners


class Peer(NamedTuple):
    title: str
    python: str
    requirements: tuple[str, ...]
    reads_slots: bool = True


PEERS = {
    "classic": Peer("classic", "3.14", ("scikit-learn==1.10.0", "python-crfsuite==0.9.12")),
    "snips": Peer("Snips NLU", "3.8", ("snips-nlu==0.20.2", "numpy==1.23.5", "setuptools")),
    "rasa": Peer("Rasa", "3.10", ("rasa==3.6.21",)),
    "setfit": Peer("SetFit", "3.11", ("setfit==1.2.0", "torch==2.13.0"), reads_slots=False),
    "fasttext": Peer("fastText", "3.11", ("fasttext==0.9.3", "numpy==1.26.4"), reads_slots=False),
}


def program(peer: str) -> Path:
    return INSTALLS / peer / "bin/python"


def environment() -> dict[str, str]:
    """One thread, no GPU and no telemetry. Bytecode is cached, as for a user."""
    threads = [f"{library}_NUM_THREADS" for library in ("OMP", "OPENBLAS", "MKL")]
    threads += [f"TF_{kind}_OP_PARALLELISM_THREADS" for kind in ("INTER", "INTRA")]
    threads += [f"TF_NUM_{kind}OP_THREADS" for kind in ("INTER", "INTRA")]
    inherited = {key: own for key, own in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    return {
        **inherited,
        **dict.fromkeys(threads, "1"),
        "CUDA_VISIBLE_DEVICES": "",
        "HF_HUB_DISABLE_TELEMETRY": "1",
        "PYTHONHASHSEED": "0",
        "RASA_TELEMETRY_ENABLED": "false",
        "SNIPS_RESOURCES": str(SNIPS_RESOURCES),
        "TF_CPP_MIN_LOG_LEVEL": "2",
    }
