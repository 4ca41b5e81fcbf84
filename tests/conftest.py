import os
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import settings

import sayso

settings.register_profile(
    "seeded", derandomize=True, max_examples=100, deadline=None, database=None
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def trading_model_path(tmp_path_factory):
    """The bundled trading example, trained once with default settings.

    To skip that while working on something else, set SAYSO_TEST_MODEL to such a model's file.
    """
    if given := os.environ.get("SAYSO_TEST_MODEL"):
        return Path(given)
    path = tmp_path_factory.mktemp("trading") / "desk.sayso"
    sayso.train(files("sayso") / "examples/trading/domain.yaml").save(path)
    return path


@pytest.fixture(scope="session")
def trading_model(trading_model_path):
    return sayso.load(trading_model_path)
