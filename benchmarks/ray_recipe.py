"""Runs the manual's Ray Data recipe on this machine, and checks it against `parse_batch`.

pip install 'ray[data]'; python -m benchmarks.ray_recipe
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import sayso
from benchmarks.datasets import dataset
from benchmarks.models import model_path
from sayso.sources import read_examples

PAGE = Path(__file__).parent.parent / "docs/python.md"


def main() -> None:
    from pyarrow import parquet

    [recipe] = re.findall(r"```python\n(import ray\n.*?)```", PAGE.read_text(), re.DOTALL)
    texts = [line.text for line in read_examples(dataset("trading").test) if line.text.strip()]
    with TemporaryDirectory() as folder:
        model = shutil.copy(model_path("trading"), Path(folder, "desk.sayso"))
        Path(folder, "commands.txt").write_text("\n".join(texts), encoding="utf-8")
        quiet = os.environ | {"RAY_USAGE_STATS_ENABLED": "0"}
        subprocess.run([sys.executable, "-c", recipe], cwd=folder, env=quiet, check=True)
        found = parquet.read_table(Path(folder, "parses"))["parse"].to_pylist()
        expected = [parse.to_json() for parse in sayso.load(model).parse_batch(texts)]
    if sorted(found) != sorted(expected):
        sys.exit("Ray's parses differ from parse_batch.")
    print(f"Ray gave the same {len(found)} parses as parse_batch.")


if __name__ == "__main__":
    main()
