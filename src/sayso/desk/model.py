"""The desk's model: one that the user names, or the bundled example's, trained at first use."""

from collections.abc import Callable
from hashlib import sha256
from importlib.metadata import version
from importlib.resources import as_file, files
from pathlib import Path

from platformdirs import user_cache_path

import sayso
from sayso.desk.handlers import commands_for
from sayso.desk.workspace import Workspace

_EXAMPLE = files("sayso") / "examples" / "trading"


def named_model(path: Path) -> sayso.Model:
    """A model of any architecture, if the desk's handlers fit its intents and slots."""
    model = sayso.load(path)
    try:
        commands_for(model, Workspace(seed=0, now=0), patience=1)
    except sayso.SaysoError as error:
        raise sayso.SaysoError(
            f"{path}: this is not a model of the trading example: {error}\n"
            "Leave out --model, or train one on the files from 'sayso init trading DIR'. "
            "To try a model of any domain, use 'sayso serve' or 'sayso shell'."
        ) from error
    return model


def cache_path() -> Path:
    """A new version of Sayso, or any change to the example's files, gives a new name."""
    digest = sha256()
    for file in sorted(_EXAMPLE.iterdir(), key=lambda each: each.name):
        digest.update(sha256(file.read_bytes()).digest())
    return user_cache_path("sayso") / f"desk-{version('sayso')}-{digest.hexdigest()[:12]}.sayso"


def bundled_model(tell: Callable[[str], None]) -> sayso.Model:
    """`tell` gets notes for the person who waits."""
    path = cache_path()
    if path.exists():
        try:
            return sayso.load(path)
        except sayso.ModelFileError:
            tell(f"{path} is damaged, and will be replaced.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise sayso.SaysoError(
            f"{path.parent}: cannot make the cache folder ({error.strerror}). "
            "Mend that, or give a trained model with --model."
        ) from error
    tell(f"Training the trading example. This happens once; the model is kept in {path}.")
    with as_file(_EXAMPLE / "domain.yaml") as domain:
        model = sayso.train(domain, progress=True)
    try:
        model.save(path)
    except sayso.SaysoError as error:
        tell(f"{error} The desk will train again next time.")
    return model
