import msgspec
import pytest

import sayso
from sayso.decision.judge import Thresholds
from sayso.server import bodies, rasa
from sayso.server.guards import Access


@pytest.fixture(scope="module")
def document(client):
    return client.get("/openapi.json").json()


def test_every_field_has_a_description_and_an_example_of_its_type(document):
    for name, schema in document["components"]["schemas"].items():
        fields = schema["properties"]
        assert all(field["description"] for field in fields.values()), name
        example = {key: field["examples"][0] for key, field in fields.items()}
        msgspec.convert(example, getattr(bodies, name, None) or getattr(rasa, name))


def test_each_routes_example_gets_the_response_described(client, document):
    for path, methods in document["paths"].items():
        ((method, operation),) = methods.items()
        request = operation.get("requestBody")
        body = request and request["content"]["application/json"]["example"]
        response = client.request(method, path, json=body)
        assert response.status_code == 200
        ((media_type, content),) = operation["responses"]["200"]["content"].items()
        assert response.headers["content-type"].startswith(media_type)
        if reference := content["schema"].get("$ref"):
            schema = document["components"]["schemas"][reference.split("/")[-1]]
            assert set(schema["required"]) <= response.json().keys() <= schema["properties"].keys()


def test_the_models_names_are_listed_unless_it_has_a_token(connect, document, trading_model):
    intents = document["components"]["schemas"]["ParseRequest"]["properties"]["intents"]
    assert intents["anyOf"][0]["items"]["enum"] == list(trading_model.schema.intents)
    assert "close_chart" not in connect(access=Access(token="s3cret")).get("/openapi.json").text


@pytest.mark.parametrize("sent", [sayso.Slot, sayso.Doubt, sayso.Command, Thresholds])
def test_the_librarys_own_types_are_described_whole(sent):
    assert getattr(bodies, sent.__name__).__struct_fields__ == sent.__struct_fields__
