"""fastText 0.9.3, intent only, with its tutorial's settings."""

from __future__ import annotations

import re
from pathlib import Path

import common
from common import Parser, Row, Types

TOKEN = re.compile(r"\w+|[^\w\s]")
SETTINGS = {"lr": 1.0, "epoch": 25, "wordNgrams": 2, "bucket": 200000, "dim": 50}


def clean(text: str) -> str:
    return " ".join(TOKEN.findall(text.lower()))


def train(rows: list[Row], types: Types, folder: Path) -> None:
    import random

    import fasttext

    random.Random(42).shuffle(rows)  # fastText reads the file in order
    lines = (f"__label__{row['intent']} {clean(row['text'])}\n" for row in rows)
    Path("train.txt").write_text("".join(lines), "utf-8")
    fasttext.train_supervised("train.txt", thread=1, verbose=0, **SETTINGS).save_model(
        str(folder / "model.bin")
    )


def load(folder: Path) -> Parser:
    import fasttext

    model = fasttext.load_model(str(folder / "model.bin"))
    return lambda text: (model.predict(clean(text))[0][0][len("__label__") :], [])


if __name__ == "__main__":
    common.main(train, load)
