"""Joining two ONNX graphs, so that the second runs only where the first is not sure."""

from onnx import ModelProto, TensorProto, ValueInfoProto, compose, helper


def with_branch(first: ModelProto, second: ModelProto) -> bytes:
    """The two halves of a network, as `networks.base.Stage` describes them, in one graph."""
    # The branch reads its inputs from around it, by name. Its other names must be new.
    branch = compose.add_prefix_graph(second.graph, "second/", rename_inputs=False)
    del branch.input[:]
    graph, count = first.graph, len(branch.output)
    is_sure, answers = graph.output[0].name, [output.name for output in graph.output[-count:]]
    # ONNX Runtime would hold a second copy of weights that stood within the branch.
    graph.initializer.extend(branch.initializer)
    del branch.initializer[:]
    kept = [helper.make_node("Identity", [name], [f"first/{name}"]) for name in answers]
    as_it_is = helper.make_graph(kept, "first", [], [_floats(node.output[0]) for node in kept])
    final = [f"final/{name}" for name in answers]
    graph.node.append(
        helper.make_node("If", [is_sure], final, then_branch=as_it_is, else_branch=branch)
    )
    del graph.output[:]
    graph.output.extend(map(_floats, final))
    domains = {entry.domain for entry in first.opset_import}
    first.opset_import.extend(entry for entry in second.opset_import if entry.domain not in domains)
    joined: bytes = first.SerializeToString()
    return joined


def _floats(name: str) -> ValueInfoProto:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, None)
