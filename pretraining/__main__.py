"""Build `src/sayso/languages/en/start.safetensors` from the data in the folder SAYSO_DATA names."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch
from torch import Tensor

import sayso.languages
from pretraining.corpus import SOURCES, corpus
from pretraining.students import EncoderStudent, FirstStageStudent
from pretraining.targets import Labels, Target, labelled, taught
from sayso.api import progress_bar
from sayso.domain.schema import Schema
from sayso.files import replacing
from sayso.networks.base import Learner
from sayso.networks.config import TrainConfig
from sayso.networks.encoder import Int8Embedding
from sayso.networks.first_stage import FirstStage
from sayso.networks.pretrained import fetched, transformers_model, weights_of
from sayso.networks.start import packed
from sayso.training.run import Progress
from sayso.training.trainer import Trainer, few_threads
from sayso.values.base import evenly

SETTINGS = sayso.languages.load_language("en").table("training")
START = Path(sayso.languages.__file__).parent / "en" / SETTINGS["start"]


def train(
    learner: Learner, targets: Sequence[Target], epochs: int, batch: int, progress: Progress
) -> None:
    config = TrainConfig(
        instances=epochs * len(targets), batch_size=batch, batches_sorted=3200 // batch
    )
    trainer = Trainer(learner, config, lambda done: progress(type(learner).__name__, done))
    trainer.train_until(1.0, evenly(targets, Random(0)))


def rejection_head(prefix: str, no_request: torch.nn.Linear) -> dict[str, Tensor]:
    """What is off topic depends on the domain, so that half starts at nothing."""
    return {
        f"{prefix}.rejection_logits.{name}": torch.cat([torch.zeros_like(each), each])
        for name, each in no_request.state_dict().items()
    }


@few_threads()
def build(folder: Path, progress: Progress) -> bytes:
    progress("Reading the corpus with the teacher", 0)
    model, tokenizer = fetched(SETTINGS["encoder"], transformers_model)
    teacher, theirs = fetched(SETTINGS["large_encoder"], transformers_model)
    subwords = tokenizer.convert_ids_to_tokens(range(len(tokenizer)))
    ids = torch.tensor(theirs.convert_tokens_to_ids(subwords))
    ids[tokenizer.cls_token_id] = theirs.cls_token_id
    ids[tokenizer.sep_token_id] = theirs.sep_token_id
    labels = Labels(lines := corpus(folder))
    targets = labelled(lines, labels, tokenizer.backend_tokenizer.to_str().encode())
    targets = taught(targets, teacher.bfloat16(), ids, model)

    torch.manual_seed(0)
    train(second := EncoderStudent(model, labels), targets, 3, 64, progress)
    torch.manual_seed(0)
    words = Int8Embedding((weights := weights_of(model)).words)
    stage = FirstStage(Schema("en", {}, {}), words, 1, None, 1.0)
    train(first := FirstStageStudent(stage, words, labels), targets, 6, 128, progress)
    shared = ("projection", "centre", "lstms")
    others = {f"first_stage.{k}": v for k, v in stage.state_dict().items() if k.startswith(shared)}
    others |= rejection_head("first_stage.heads", first.tasks.no_request)
    return packed(weights, others | rejection_head("heads", second.tasks[-1].no_request))


def main() -> None:
    folder = Path(os.environ.get("SAYSO_DATA", "data"))
    if missing := [name for name in SOURCES if not (folder / name).is_file()]:
        sys.exit(f"{folder / missing[0]} is missing. Set SAYSO_DATA as docs/training.md says.")
    with progress_bar(shown=True) as progress:
        content = build(folder, progress)
    with replacing(START) as file:
        file.write(content)


if __name__ == "__main__":
    main()
