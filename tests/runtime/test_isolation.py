"""Parsing writes nothing, and a model file reaches nothing beyond itself."""

import os
import subprocess
import sys
from pathlib import Path

import onnx
import pytest
from onnx import TensorProto, helper

from sayso.runtime.session import open_session

TINY = Path(__file__).parent.parent / "formats/1/pieces.sayso"
FORKING = """
import os, sys, sayso
model = sayso.load(sys.argv[1])
model.parse("order 12 bananas")
if not (child := os.fork()):
    sys.exit(model.parse("order 12 bananas").intent != "order")
sys.exit(os.waitpid(child, 0)[1])
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_parsing_writes_no_file_and_a_forked_worker_can_exit(tmp_path):
    # ONNX Runtime keeps quiet by itself where it finds a CI variable, so none is passed on.
    kept = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    folders = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "TMPDIR"], str(tmp_path))
    command = [sys.executable, "-c", FORKING, TINY]
    subprocess.run(command, env=kept | folders, cwd=tmp_path, timeout=60, check=True)
    assert list(tmp_path.rglob("*")) == []


@pytest.mark.parametrize("as_constant", [False, True])
def test_a_network_cannot_read_another_file(as_constant, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("secret").write_bytes(b"key!")
    tensor = TensorProto(name="stolen", data_type=TensorProto.UINT8, dims=[4])
    tensor.data_location = TensorProto.EXTERNAL
    tensor.external_data.add(key="location", value="secret")
    nodes = [helper.make_node("Constant", [], ["stolen"], value=tensor)] * as_constant
    nodes.append(helper.make_node("Identity", ["stolen"], ["out"]))
    out = helper.make_tensor_value_info("out", TensorProto.UINT8, [4])
    graph = helper.make_graph(nodes, "thief", [], [out], [] if as_constant else [tensor])
    model = helper.make_model(
        graph, ir_version=8, opset_imports=[onnx.OperatorSetIdProto(version=17)]
    )
    with pytest.raises(ValueError, match="another file"):
        open_session(model.SerializeToString())
