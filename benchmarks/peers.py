"""Running a peer engine through its runner, in the folder that SAYSO_PEERS names."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from benchmarks.cache import cache_path, cached
from benchmarks.datasets import TRADING, dataset


def run_peer(peer: str, name: str) -> dict[str, Any]:
    """Train and test `peer` on a set, on one core. Empty if the peer is not installed."""
    runner = Path(os.environ.get("SAYSO_PEERS", "peers")) / f"run_{peer}.py"
    if not runner.exists():
        return {}
    data = dataset(name)
    lists = {"PEER_TYPES": str(TRADING / "types.json")} if name.startswith("trading") else {}
    predictions = cache_path(f"peers/{peer}-{name}.jsonl")
    output = subprocess.check_output(
        [sys.executable, runner, data.lines, data.test, predictions], env=os.environ | lists
    )
    figures: dict[str, Any] = json.loads(output.splitlines()[-1])
    return figures


def peer_figures(peer: str, name: str) -> dict[str, Any]:
    """As `run_peer`, measured once."""
    key = f"peers/{peer}-{name}"
    figures: dict[str, Any] = cached(key, lambda: run_peer(peer, name))
    if not figures:
        cache_path(f"{key}.json").unlink()
    return figures
