"""The layers of a DeBERTa model, in ONNX's operators. Scoring lays them down as a graph, and training runs them."""

from abc import ABC, abstractmethod
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Matrix = NDArray[np.float32]
Value = TypeVar("Value")

# Tuning the lower layers too ranks no better, and nor does the twelfth layer.
FIXED_LAYERS, TUNED_LAYERS = range(6), range(6, 11)
WIDTH, HEADS = 768, 12
EPSILON = 1e-7
EXACT_DISTANCES, LONGEST_DISTANCE = 128, 511


class Published:
    """The model's weights, read as they are asked for. A file left open would be mapped into memory bit by bit."""

    def __init__(self, folder: Path) -> None:
        self._open = partial(safe_open, folder / "model.safetensors", "np")

    def __getitem__(self, name: str) -> Matrix:
        with self._open() as file:
            return file.get_tensor(f"deberta.{name}").astype(np.float32)

    def embeddings(self, tokens: list[int]) -> Matrix:
        with self._open() as file:
            table = file.get_slice("deberta.embeddings.word_embeddings.weight")
            return np.stack([table[token] for token in tokens]).astype(np.float32)


def distances_of(length: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The rows of the table of distances that a text needs, and for each two of its tokens, which of those."""
    signed = np.subtract.outer(np.arange(length), np.arange(length))
    ratio = np.maximum(np.abs(signed) / EXACT_DISTANCES, 1)
    beyond = np.ceil(np.log(ratio) / np.log(LONGEST_DISTANCE / EXACT_DISTANCES) * (EXACT_DISTANCES - 1))
    rough = np.sign(signed) * (np.minimum(np.abs(signed), EXACT_DISTANCES) + beyond.astype(np.int64))
    rows = np.clip(rough + 2 * EXACT_DISTANCES, 0, LONGEST_DISTANCE)
    return np.arange(rows.min(), rows.max() + 1), np.tile(rows - rows.min(), (1, HEADS, 1, 1))


class Network(ABC, Generic[Value]):
    def __init__(self, published: Published) -> None:
        self.published = published

    @abstractmethod
    def op(self, kind: str, *inputs: Value | NDArray[Any], **attributes: Any) -> Value: ...

    @abstractmethod
    def dense(self, states: Value, name: str) -> Value:
        """A linear map with its learned correction, if it has one."""

    def read(self, embeddings: Value, rows: Value, distances: Value) -> Value:
        """The lower layers, as published. States are by text and token, and all texts have one length."""
        return self._through(FIXED_LAYERS, self._normalised(embeddings, "embeddings"), rows, distances)

    def judge(self, states: Value, marks: Value, rows: Value, distances: Value) -> Value:
        """The layers that were tuned, which also see each token's mark."""
        return self._through(TUNED_LAYERS, self.op("Add", states, marks), rows, distances)

    def _through(self, layers: range, states: Value, rows: Value, distances: Value) -> Value:
        for layer in (f"encoder.layer.{number}" for number in layers):
            mixed = self._attention(states, layer, rows, distances)
            mixed = self.dense(mixed, f"{layer}.attention.output.dense")
            states = self._normalised(self.op("Add", mixed, states), f"{layer}.attention.output")
            wide = self.op("Gelu", self.dense(states, f"{layer}.intermediate.dense"))
            narrow = self.dense(wide, f"{layer}.output.dense")
            states = self._normalised(self.op("Add", narrow, states), f"{layer}.output")
        return states

    def _normalised(self, states: Value, name: str) -> Value:
        scale, bias = (self.published[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return self.op("LayerNormalization", states, scale, bias, epsilon=EPSILON)

    def _attention(self, states: Value, layer: str, rows: Value, distances: Value) -> Value:
        """Sums three scores: of query and key, of query and distance, and of distance and key."""

        def by_head(name: str) -> Value:
            split = self.op("Reshape", self.dense(states, name), np.array([0, 0, HEADS, -1]))
            return self.op("Transpose", split, perm=[0, 2, 1, 3])

        def flipped(matrices: Value) -> Value:
            return self.op("Transpose", matrices, perm=[0, 1, 3, 2])

        def by_distance(tokens: Value, name: str, places: Value) -> Value:
            table = flipped(self.op("Gather", self.table(name), rows, axis=2))
            return self.op("GatherElements", self.op("MatMul", tokens, table), places, axis=3)

        names = [f"{layer}.attention.self.{part}_proj" for part in ("query", "key", "value")]
        queries, keys, values = map(by_head, names)
        scores = self.op("MatMul", queries, flipped(keys))
        scores = self.op("Add", scores, by_distance(queries, names[1], distances))
        scores = self.op("Add", scores, flipped(by_distance(keys, names[0], flipped(distances))))
        shares = self.op("Softmax", self.op("Mul", scores, np.array((3 * WIDTH / HEADS) ** -0.5, np.float32)))
        mixed = self.op("Transpose", self.op("MatMul", shares, values), perm=[0, 2, 1, 3])
        return self.op("Reshape", mixed, np.array([0, 0, -1]))

    def table(self, name: str) -> Matrix:
        """Each distance as a query or a key, by head."""
        weights, table = self.published, self.published["encoder.rel_embeddings.weight"]
        table = (table - table.mean(1, keepdims=True)) / np.sqrt(table.var(1, keepdims=True) + EPSILON)
        table = table * weights["encoder.LayerNorm.weight"] + weights["encoder.LayerNorm.bias"]
        table = table @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]
        return np.ascontiguousarray(table.reshape(1, len(table), HEADS, -1).swapaxes(1, 2))
