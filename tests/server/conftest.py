import pytest
from starlette.testclient import TestClient

from sayso.server.app import create_app


@pytest.fixture(scope="session")
def connect(trading_model):
    """A client of a new application, called in this process with no socket."""
    return lambda **options: TestClient(create_app(trading_model, **options), "http://127.0.0.1")


@pytest.fixture(scope="module")
def client(connect):
    with connect() as client:
        yield client
