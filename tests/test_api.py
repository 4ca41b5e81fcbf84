import inspect

import pytest

import sayso


@pytest.mark.parametrize(
    "function", [sayso.train, sayso.Interpreter, sayso.Model.tool_call, sayso.App.read]
)
def test_a_signature_can_be_inspected(function):
    assert inspect.signature(function).parameters
