"""From a PyTorch network to an int8 ONNX graph that is checked against it."""

import io
import logging
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from sayso.errors import SaysoError
from sayso.networks.base import Network, Stage
from sayso.runtime.session import Array, open_session
from sayso.text.document import Document
from sayso.training.branching import with_branch

_MOST_DRIFT = 0.1  # the mean share of probability that int8 may move


def export_graph(
    module: torch.nn.Module,
    inputs: Mapping[str, Array],
    varying_axes: Mapping[str, int],
    int8_ops: Sequence[str],
    outputs: Sequence[str] | None = None,
) -> bytes:
    """Trace `module` on `inputs`, and store the weights of `int8_ops` as int8."""
    traced = io.BytesIO()
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        # The tracing exporter takes a third of the time, and keeps an LSTM as one operator.
        torch.onnx.export(
            module.cpu().eval(),
            tuple(map(torch.as_tensor, inputs.values())),
            traced,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: {axis: f"{name}_length"} for name, axis in varying_axes.items()},
            opset_version=17,
            dynamo=False,
        )
    if not int8_ops:
        return traced.getvalue()
    logging.disable(logging.WARNING)  # the quantiser's advice is not for our users
    try:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "int8.onnx")
            quantize_dynamic(
                onnx.load_from_string(traced.getvalue()),
                path,
                op_types_to_quantize=list(int8_ops),
                per_channel=True,
                reduce_range=True,  # full-range products saturate on x86 without VNNI
                weight_type=QuantType.QInt8,
                extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
            )
            return path.read_bytes()
    except OSError as error:
        raise SaysoError(
            f"cannot write to {tempfile.gettempdir()} ({error.strerror}). Free some space there."
        ) from error
    finally:
        logging.disable(logging.NOTSET)


class _Traced(torch.nn.Module):
    def __init__(self, network: Network, stage: Stage) -> None:
        super().__init__()
        self.network = network  # the tracer finds the weights through it
        self.forward = lambda *inputs: tuple(stage.forward(*inputs))


def _export_stages(
    network: Network, first: Stage, second: Stage, inputs: Mapping[str, Array]
) -> bytes:
    """One graph, in which `second` is a branch that runs only where `first` is not sure."""
    axes = dict(network.varying_axes)
    graph = export_graph(_Traced(network, first), inputs, axes, first.int8_ops, first.names)
    known = {**inputs, **dict(zip(first.names, open_session(graph)(inputs), strict=True))}
    needed = {name: known[name] for name in second.names}
    axes = {name: axes.get(name, 0) for name in needed}
    branch = export_graph(_Traced(network, second), needed, axes, second.int8_ops)
    return with_branch(onnx.load_from_string(graph), onnx.load_from_string(branch))


def export(network: Network, probes: Sequence[Document]) -> bytes:
    """The network's graph, once it has scored `probes` as the network does."""
    encoding = network.encoding
    longest = max(probes, key=lambda document: len(document.words))
    if stages := network.stages():
        graph = _export_stages(network, *stages, encoding.inputs(longest))
    else:
        axes, int8_ops = network.varying_axes, network.int8_ops
        graph = export_graph(network, encoding.inputs(longest), axes, int8_ops)
    run, drifts = open_session(graph), []
    for document in probes:
        inputs = encoding.inputs(document)
        expected = encoding.scores(network.run(inputs), document)
        exported = encoding.scores(run(inputs), document)
        pairs = zip(expected, exported, strict=True)
        drifts.append(max(_drift(one, other) for one, other in pairs))
    if not np.mean(drifts) <= _MOST_DRIFT:
        raise SaysoError(
            "the exported network does not match the trained one, so no model was made. "
            "Try another --seed or --encoder, and report this."
        )
    return graph


def _drift(expected: Array | None, exported: Array | None) -> float:
    """The total variation between the two softmaxes, averaged over rows."""
    if expected is None:
        return 0.0
    one, other = (torch.as_tensor(logits).softmax(-1) for logits in (expected, exported))
    return float((one - other).abs().sum(-1).mean() / 2)
