"""The network as an ONNX graph that multiplies in integers, with what was learned added to its weights."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import GraphProto, ModelProto, TensorProto, helper, numpy_helper

from knowbase_assets.documents.scoring.network import Matrix, Network, Published

# Seven bits: with eight, a processor without VNNI overflows, and would score otherwise than one with it.
LARGEST_WEIGHT = 63
_INPUTS = {
    "embeddings": TensorProto.FLOAT,
    "marks": TensorProto.FLOAT,
    "rows": TensorProto.INT64,
    "distances": TensorProto.INT64,
}


def build_graph(published: Published, head: Mapping[str, Matrix]) -> ModelProto:
    inputs = [helper.make_tensor_value_info(name, kind, None) for name, kind in _INPUTS.items()]
    model = helper.make_model(
        helper.make_graph([], "encoder", inputs, []),
        opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)],
        ir_version=9,
    )
    network = _Graph(published, head, model.graph)  # in place, since each copy takes 110 MB
    states = network.judge(network.read("embeddings", "rows", "distances"), "marks", "rows", "distances")
    model.graph.output.append(helper.make_tensor_value_info(states, TensorProto.FLOAT, None))
    return model


class _Graph(Network[str]):
    """A value is the name of a node's result."""

    def __init__(self, published: Published, head: Mapping[str, Matrix], graph: GraphProto) -> None:
        super().__init__(published)
        self._head, self._nodes, self._constants = head, graph.node, graph.initializer

    def op(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self._nodes.append(helper.make_node(kind, names, [f"{kind}{len(self._nodes)}"], **attributes))
        return self._nodes[-1].output[0]

    def dense(self, states: str, name: str) -> str:
        """Each token has a scale of its own, since a few have values that would drown the rest."""
        matrix = self.published[f"{name}.weight"].T
        if f"{name}.up" in self._head:
            matrix += self._head[f"{name}.down"] @ self._head[f"{name}.up"]
        steps = np.abs(matrix).max(0) / LARGEST_WEIGHT
        rounded = np.round(matrix / steps).astype(np.int8)
        largest = self.op("ReduceMax", self.op("Abs", states), np.array([-1]))
        scaled = self.op("Div", states, largest)
        product = self.op("DynamicQuantizeMatMul", scaled, rounded, steps, domain="com.microsoft")
        return self.op("Add", self.op("Mul", product, largest), self.published[f"{name}.bias"])

    def _constant(self, value: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(value, f"constant{len(self._constants)}"))
        return self._constants[-1].name
