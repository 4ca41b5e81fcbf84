"""Finding the app that "module:app" names."""

import os
import re
import sys
from importlib import import_module
from pathlib import Path
from traceback import extract_tb

from sayso.errors import Location, SaysoError, SourceError, suggest
from sayso.files import FilePath
from sayso.sources.functions.app import App

_REFERENCE = re.compile(r"(\w+(?:\.\w+)*):(\w+)")


def names_an_app(source: FilePath) -> bool:
    """A file of that name wins."""
    return bool(_REFERENCE.fullmatch(os.fspath(source))) and not os.path.lexists(source)


def load_app(reference: FilePath) -> App:
    """Import "module:app", from the working folder first. `app.types` are its custom types."""
    if not (match := _REFERENCE.fullmatch(os.fspath(reference))):
        raise SourceError(f"'{reference}' names no app. Write module:app, as in shop.commands:app.")
    name, attribute = match[1].removesuffix(".py"), match[2]
    if (folder := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, folder)
    try:
        module = import_module(name)
    except SaysoError:
        raise
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
            raise SourceError(
                f"there is no file '{reference}', and no module '{name}'. Run this in its folder."
            ) from error
        frames = [each for each in extract_tb(error.__traceback__) if each.name == "<module>"]
        raise SourceError(
            f"importing '{name}' raised {type(error).__name__}: {error}. Mend that first.",
            Location(frames[-1].filename, frames[-1].lineno) if frames else None,
        ) from error
    apps = {key: each for key, each in vars(module).items() if isinstance(each, App)}
    if attribute not in apps:
        raise SourceError(f"'{name}' has no sayso.App '{attribute}'. {suggest(attribute, apps)}")
    return apps[attribute]
