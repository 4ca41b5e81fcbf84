"""No socket is opened here: the other hosts are only text in headers and settings."""

import pytest

from sayso import SaysoError
from sayso.server.guards import Access

BODY = {"text": "show my positions"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "[::1]"}, 200),
        ({"Origin": "http://127.0.0.1"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "127.0.0.1.other.example"}, 403),
        ({"Host": "192.0.2.1:8000"}, 403),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:9"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin(client, headers, status):
    assert client.post("/parse", json=BODY, headers=headers).status_code == status


def test_allowed_hosts_and_origins(connect):
    client = connect(access=Access(hosts=("NLU.example",), origins=("https://app.example",)))
    headers = {"Host": "nlu.example:8000", "Origin": "https://app.example"}
    response = client.post("/parse", json=BODY, headers=headers)
    assert response.status_code == 200
    assert response.headers["access-control-allow-origin"] == "https://app.example"
    preflight = headers | {"Access-Control-Request-Method": "POST"}
    assert client.options("/parse", headers=preflight).status_code == 200


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1", "nlu.example"])
@pytest.mark.parametrize("token", [None, ""])
def test_any_address_but_loopback_needs_a_token(host, token):
    with pytest.raises(SaysoError, match="token"):
        Access(host, token)


def test_the_token(connect):
    client = connect(access=Access("0.0.0.0", "s3cret"))
    right = {"Authorization": "Bearer s3cret"}

    def status(path="/parse", **headers):
        return client.post(path, json=BODY, headers=headers).status_code

    assert status() == status(Authorization="Bearer wrong") == status("/parse?token=é") == 401
    assert status(**right) == status("/model/parse?token=s3cret") == 200
    assert status(**right, Host="192.0.2.1:8000") == 200
    assert status(**right, Host="other.example") == 403
    assert client.post("/model/parse", json=BODY).json()["reason"] == "NotAuthenticated"
    statuses = [client.get(path).status_code for path in ("/", "/health", "/model", "/metrics")]
    assert statuses == [200, 200, 401, 401]
    assert client.get("/openapi.json").json()["paths"]["/parse"]["post"]["security"]


def test_a_body_of_unstated_length_is_limited_too(client):
    assert client.post("/parse", content=iter([b" " * 2**19] * 3)).status_code == 413
    assert client.post("/parse", content=iter([b'{"text"', b': "x"}'])).status_code == 200
