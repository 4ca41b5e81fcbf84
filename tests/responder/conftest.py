from pathlib import Path

import pytest
from click.testing import CliRunner

from sayso.cli import main
from sayso.responder import load_responder

SHOP = Path(__file__).parent / "shop.csv"  # model-written, and no part of the calibration's data


@pytest.fixture(scope="session")
def run():
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)))


@pytest.fixture(scope="session")
def shop_file(tmp_path_factory, run):
    """Built with nothing but its pairs, and so with the real encoder."""
    path = tmp_path_factory.mktemp("shop") / "shop.responder"
    result = run("responder", "train", SHOP, "-o", path)
    assert result.exit_code == 0, result.output
    return path


@pytest.fixture(scope="session")
def shop(shop_file):
    return load_responder(shop_file)
