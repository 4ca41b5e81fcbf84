"""Running an exported network. This is the first module to import ONNX Runtime."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any

# Otherwise the import alone writes a device ID, starts an uploader, and hangs forked workers.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime
from numpy.typing import NDArray

from sayso.runtime.migrations import INPUT_NAMES

# If the host program imported it first, this at least keeps our sessions out of what it reports.
onnxruntime.disable_telemetry_events()

Array = NDArray[Any]
Run = Callable[[Mapping[str, Array]], Sequence[Array]]


def open_session(graph: bytes) -> Run:
    """A thread-safe function from named inputs to the graph's outputs.

    It runs one text at a time on the caller's thread: int8 takes its scale from all that it is
    given, so in a batch a text's neighbours would change its result.
    """
    # Wherever a tensor stands, it can name a file only under this key, which protobuf stores whole.
    if b"location" in graph:
        raise ValueError("the network refers to another file")
    options = onnxruntime.SessionOptions()
    options.add_session_config_entry("session.load_model_format", "ONNX")
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    # On a few tokens, these fused operators take longer than their parts.
    unfused = ["SkipLayerNormFusion", "MatMulAddFusion"]
    try:
        session = onnxruntime.InferenceSession(
            graph, options, ["CPUExecutionProvider"], disabled_optimizers=unfused
        )
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise ValueError(f"not a valid network: {error}") from error
    # An export drops the inputs that its network does not use.
    used = [(node.name, INPUT_NAMES.get(node.name, node.name)) for node in session.get_inputs()]
    outputs = [node.name for node in session.get_outputs()]
    return lambda inputs: session.run(outputs, {own: inputs[name] for own, name in used})
