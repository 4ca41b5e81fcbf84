"""`sayso.train`, which imports PyTorch only when it is called."""

from __future__ import annotations  # so that inspect.signature needs no late import

import gc
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from sayso.errors import MissingExtraError, SaysoError
from sayso.files import FilePath
from sayso.runtime.model import Model
from sayso.values.base import ValueType

if TYPE_CHECKING:
    from sayso.domain.domain import Domain
    from sayso.sources import App


def require_training() -> None:
    if not all(map(find_spec, ("onnx", "torch", "transformers"))):
        raise MissingExtraError("Training", "train")


def train(
    source: FilePath | App | Domain,
    *,
    arch: str = "transformer",
    seed: int = 0,
    encoder: FilePath | None = None,
    vectors: FilePath | None = None,
    language: str | None = None,
    hidden: int | None = None,
    epochs: int | None = None,
    sharing: str | None = None,
    size: str = "small",
    unlabelled: FilePath | Sequence[str] | None = None,
    types: Mapping[str, ValueType] | None = None,
    progress: bool = False,
) -> Model:
    """Train a model on an app, a domain file, a file of tools or a file of labelled lines.

    `unlabelled` is a log's file, or its texts.
    `types` supplies the domain's custom types. `progress` draws a bar on standard error.
    The other arguments are the options of `sayso train`.
    """
    require_training()
    from sayso.sources import App, custom_types_of, read_domain

    if isinstance(source, str | os.PathLike | App):
        source = read_domain(source, language)
    domain = source
    types = {**custom_types_of(domain), **(types or {})} or None
    for name, count in {"hidden": hidden, "epochs": epochs}.items():
        if count is not None and count < 1:
            raise SaysoError(f"{name} is {count}. Give 1 or more.")
    if isinstance(unlabelled, str | os.PathLike):
        from sayso.evaluation.logs import read_log

        unlabelled = [logged.text for logged in read_log(unlabelled).texts]
    with progress_bar(progress) as report, _rare_collections():
        report("Preparing", 0)
        from sayso.training.config import configure, encoder_of_size
        from sayso.training.run import train_model
        from sayso.training.teaching import train_with_teacher

        options: dict[str, Any] = {
            "arch": arch,
            "seed": seed,
            "encoder": encoder_of_size(domain, size, os.fspath(encoder) if encoder else None),
            "vectors": os.fspath(vectors) if vectors else None,
            "hidden": hidden,
            "epochs": epochs,
            "sharing": sharing,
        }
        if unlabelled:
            return train_with_teacher(domain, unlabelled, options, types, report)
        return train_model(domain, configure(domain, **options), types, report)


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Each full collection walks all of PyTorch's objects, and training makes few cycles."""
    usual = gc.get_threshold()
    gc.set_threshold(usual[0] and 50_000, *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def progress_bar(shown: bool) -> Iterator[Callable[[str, float], None]]:
    """A function that shows a stage, and the share of it that is done, on standard error."""
    from rich.console import Console
    from rich.progress import Progress, TimeElapsedColumn

    columns = (*Progress.get_default_columns()[:3], TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), disable=not shown) as bar:
        task = bar.add_task("", total=1.001)  # never quite finished, so that the clock runs on
        yield lambda stage, done: bar.update(task, description=stage, completed=done)
        bar.update(task, description="Trained", completed=1.001)
