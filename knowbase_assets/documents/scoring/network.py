"""The lower layers of a DeBERTa model as an ONNX graph, built from its published weights."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

Matrix = NDArray[np.float32]

LAYERS = 10  # of 12: the last two know less about a claim's truth
WIDTH, HEADS = 768, 12
EPSILON = 1e-7
# Seven bits: with eight, a processor without VNNI overflows, and would score otherwise than one with it.
LARGEST_WEIGHT = 63
_CONTRIBUTED = ("DynamicQuantizeMatMul",)


def build_network(weight: Callable[[str], Matrix], layers: int = LAYERS) -> ModelProto:
    """From one text's `embeddings`, its tokens' `distances` and the `window` of those in use, to its `states`."""
    graph = _Graph(weight)
    states = graph.normalised("embeddings", "embeddings")
    for number in range(layers):
        layer = f"encoder.layer.{number}"
        attended = graph.dense(graph.attention(states, layer), f"{layer}.attention.output.dense")
        states = graph.normalised(graph.op("Add", attended, states), f"{layer}.attention.output")
        wide = graph.op("Gelu", graph.dense(states, f"{layer}.intermediate.dense"))
        narrow = graph.dense(wide, f"{layer}.output.dense")
        states = graph.normalised(graph.op("Add", narrow, states), f"{layer}.output")
    inputs = [
        helper.make_tensor_value_info("embeddings", TensorProto.FLOAT, ["tokens", WIDTH]),
        helper.make_tensor_value_info("distances", TensorProto.INT64, [HEADS, "tokens", "tokens"]),
        helper.make_tensor_value_info("window", TensorProto.INT64, ["distances"]),
    ]
    output = helper.make_tensor_value_info(states, TensorProto.FLOAT, ["tokens", WIDTH])
    return helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, [output], graph.constants),
        opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)],
        ir_version=9,
    )


class _Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, weight: Callable[[str], Matrix]) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        self._weight = weight
        distances = weight("encoder.rel_embeddings.weight")
        centred = distances - distances.mean(1, keepdims=True)
        standard = centred / np.sqrt(centred.var(1, keepdims=True) + EPSILON)
        self._distances = standard * weight("encoder.LayerNorm.weight") + weight("encoder.LayerNorm.bias")

    def op(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        result, domain = f"{kind}{len(self.nodes)}", "com.microsoft" if kind in _CONTRIBUTED else ""
        self.nodes.append(helper.make_node(kind, names, [result], domain=domain, **attributes))
        return result

    def normalised(self, states: str, name: str) -> str:
        scale, bias = (self._weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self.op("LayerNormalization", states, scale, bias, epsilon=EPSILON)

    def dense(self, states: str, name: str) -> str:
        """In integers. Each token has a scale of its own, since a few have values that would drown the rest."""
        matrix = self._weight(f"{name}.weight").T
        steps = np.abs(matrix).max(0) / LARGEST_WEIGHT
        largest = self.op("ReduceMax", self.op("Abs", states), np.array([1]))
        rounded = np.round(matrix / steps).astype(np.int8)
        product = self.op("DynamicQuantizeMatMul", self.op("Div", states, largest), rounded, steps)
        return self.op("Add", self.op("Mul", product, largest), self._weight(f"{name}.bias"))

    def attention(self, states: str, layer: str) -> str:
        """Sums three scores: of query and key, of query and distance, and of distance and key."""
        names = [f"{layer}.attention.self.{part}_proj" for part in ("query", "key", "value")]
        split = np.array([0, HEADS, -1])
        queries, keys, values = (
            self.op("Transpose", self.op("Reshape", self.dense(states, name), split), perm=[1, 0, 2])
            for name in names
        )
        by_content = self.op("MatMul", queries, self._flipped(keys))
        by_query = self._by_distance(queries, names[1], "distances")
        by_key = self._flipped(self._by_distance(keys, names[0], self._flipped("distances")))
        scale = np.array((3 * WIDTH / HEADS) ** -0.5, np.float32)
        shares = self.op("Softmax", self.op("Mul", self.op("Sum", by_content, by_query, by_key), scale))
        mixed = self.op("Transpose", self.op("MatMul", shares, values), perm=[1, 0, 2])
        return self.op("Reshape", mixed, np.array([0, -1]))

    def _by_distance(self, tokens: str, projection: str, distances: str) -> str:
        table = self._distances @ self._weight(f"{projection}.weight").T + self._weight(f"{projection}.bias")
        in_use = self.op("Gather", table.reshape(len(table), HEADS, -1).swapaxes(0, 1), "window", axis=1)
        return self.op("GatherElements", self.op("MatMul", tokens, self._flipped(in_use)), distances, axis=2)

    def _flipped(self, matrices: str) -> str:
        return self.op("Transpose", matrices, perm=[0, 2, 1])

    def _constant(self, value: NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(value, f"constant{len(self.constants)}"))
        return self.constants[-1].name
