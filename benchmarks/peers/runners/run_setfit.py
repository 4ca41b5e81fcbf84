"""SetFit on Sayso's English encoder, for intents only. Its defaults, but for the steps."""

from __future__ import annotations

from pathlib import Path

import common
from common import Parser, Row, Types

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
STEPS = 300  # of 16 pairs. The default, every pair once, is 37,000 steps on 770 lines


def train(rows: list[Row], types: Types, folder: Path) -> None:
    from datasets import Dataset
    from setfit import SetFitModel, Trainer, TrainingArguments

    lines = Dataset.from_list([{"text": row["text"], "label": row["intent"]} for row in rows])
    model = SetFitModel.from_pretrained(ENCODER, device="cpu")
    quiet = {"save_strategy": "no", "report_to": "none", "show_progress_bar": False}
    arguments = TrainingArguments(max_steps=STEPS, seed=42, **quiet)
    Trainer(model=model, args=arguments, train_dataset=lines).train()
    model.save_pretrained(str(folder))


def load(folder: Path) -> Parser:
    from setfit import SetFitModel

    model = SetFitModel.from_pretrained(str(folder), device="cpu")
    return lambda text: (str(model.predict(text, show_progress_bar=False)), [])


if __name__ == "__main__":
    common.main(train, load)
