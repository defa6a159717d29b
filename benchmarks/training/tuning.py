"""Learns low-rank corrections to the model's upper layers, a vector for each mark, and the weights of the verdict.

transformers is not used: it needs an older `tokenizers` than Knowbase does.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import click
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from knowbase_assets.documents.scoring.network import (
    TUNED_LAYERS,
    WIDTH,
    Matrix,
    Network,
    Published,
    distances_of,
)
from knowbase_assets.documents.scoring.tokens import MARKS, Tokens

RANK, EPOCHS, BATCH, RATE, WARM_UP, DROPOUT = 16, 2, 16, 1e-3, 0.06, 0.1
USEFULNESS_WEIGHT = 0.3  # of a second task, learned beside truth and then dropped
# For each run, how much surer it must be of a written sentence. Calibration halves the log odds, since real text
# is hard, and a plain sentence must stay sure after that. The mean of the runs ranks better than either.
WRITTEN_MARGINS = (2.0, 1.0)
FEATURE_SIZE = 0.1
HALF = torch.bfloat16

_OPERATORS: dict[str, Callable[..., Tensor]] = {
    "Add": torch.add,
    "Mul": torch.mul,
    "MatMul": torch.matmul,
    "Gelu": functional.gelu,
    "Softmax": lambda scores: scores.softmax(-1),
    "Transpose": lambda each, perm: each.permute(perm),
    "Reshape": lambda each, shape: each.reshape(*each.shape[:2], *shape[2:].tolist()),
    "Gather": lambda table, rows, axis: table.index_select(axis, rows),
    "GatherElements": lambda each, places, axis: each.gather(axis, places.expand(len(each), -1, -1, -1)),
    "LayerNormalization": lambda each, *given, epsilon: functional.layer_norm(each, [WIDTH], *given, epsilon),
}


class Example(NamedTuple):
    tokens: Tokens
    is_true: bool
    is_useful: bool
    is_written: bool


def tune(published: Published, examples: Sequence[Example]) -> dict[str, Matrix]:
    """The head's tensors by name."""
    heads = [_run(published, examples, *run) for run in enumerate(WRITTEN_MARGINS)]
    return {name: _mean(name, [head[name] for head in heads]) for name in heads[0]}


def _mean(name: str, tensors: list[Matrix]) -> Matrix:
    """A correction is the product of `down` and `up`, so their mean is one of a higher rank."""
    if name.endswith(".down"):
        return np.hstack(tensors)
    return np.vstack(tensors) / len(tensors) if name.endswith(".up") else np.mean(tensors, 0)


def _run(published: Published, examples: Sequence[Example], seed: int, margin: float) -> dict[str, Matrix]:
    torch.manual_seed(0)  # runs can be averaged only if they start alike
    network, shuffler = _Trainable(published), random.Random(seed)
    with torch.no_grad():
        sample = torch.cat([network.pooled(batch) for batch in list(_batches(examples, shuffler))[:50]])
    centre, scale = sample.mean(0), FEATURE_SIZE / sample.std(0)
    weights, bias = nn.Parameter(torch.zeros(len(centre), 2)), nn.Parameter(torch.tensor([1.0, 0.0]))
    learned = [weights, bias, *network.learned.values()]
    optimizer = torch.optim.AdamW(learned, fused=True)
    seen = stepped = 0
    with click.progressbar(length=EPOCHS * len(examples), label="Training") as progress:
        for batch in (batch for _ in range(EPOCHS) for batch in _batches(examples, shuffler)):
            features = functional.dropout((network.pooled(batch) - centre) * scale, DROPOUT)
            wanted = torch.tensor([[float(each.is_true), float(each.is_useful)] for each in batch])
            margins = torch.tensor([[margin if each.is_written else 1, 1] for each in batch])
            log_odds = (features @ weights + bias) / margins
            losses = functional.binary_cross_entropy_with_logits(log_odds, wanted, reduction="none")
            ((losses[:, 0] + USEFULNESS_WEIGHT * losses[:, 1] * wanted[:, 0]).sum() / BATCH).backward()
            seen += len(batch)
            progress.update(len(batch))
            if seen - stepped >= BATCH:
                done, stepped = seen / (EPOCHS * len(examples)), seen
                optimizer.param_groups[0]["lr"] = RATE * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
                nn.utils.clip_grad_norm_(learned, 1)
                optimizer.step()
                optimizer.zero_grad()
    head = {name: each.half() for name, each in network.learned.items()}
    head |= {"weights": weights[:, 0] * scale, "bias": bias[[0, 0]] - (centre * scale) @ weights[:, 0]}
    return {name: each.detach().numpy() for name, each in head.items()}


def _batches(examples: Sequence[Example], shuffler: random.Random) -> Iterator[list[Example]]:
    """Each of one length, so that nothing is padded."""
    by_length = defaultdict(list)
    for example in shuffler.sample(examples, len(examples)):
        by_length[len(example.tokens.ids)].append(example)
    batches = [same[at : at + BATCH] for same in by_length.values() for at in range(0, len(same), BATCH)]
    return iter(shuffler.sample(batches, len(batches)))


class _Trainable(Network[Tensor]):
    def __init__(self, published: Published) -> None:
        super().__init__(published)
        self.learned = {"marks": nn.Parameter(torch.zeros(MARKS, WIDTH))}
        self._read: dict[tuple[int, ...], Tensor] = {}
        self.table = cache(self.table)
        self._frozen = cache(lambda name: _tensor(published[name]))

    def pooled(self, batch: Sequence[Example]) -> Tensor:
        texts = [each.tokens for each in batch]
        distances = [_tensor(each) for each in distances_of(len(texts[0].ids))]
        if new := [each.ids for each in texts if tuple(each.ids) not in self._read]:
            embeddings = _tensor(np.stack([self.published.embeddings(ids) for ids in new]))
            self._read.update(zip(map(tuple, new), self.read(embeddings, *distances), strict=True))
        states = torch.stack([self._read[tuple(each.ids)] for each in texts])
        marks = functional.embedding(torch.tensor([each.marks for each in texts]), self.learned["marks"])
        states = self.judge(states, marks.to(HALF), *distances)
        claims = (each[text.claim_start :] for each, text in zip(states.float(), texts, strict=True))
        return torch.stack([torch.cat([each.mean(0), each.amax(0), each.amin(0)]) for each in claims])

    def op(self, kind: str, *inputs: Tensor | NDArray[Any], **attributes: Any) -> Tensor:
        return _OPERATORS[kind](*map(_tensor, inputs), **attributes)

    def dense(self, states: Tensor, name: str) -> Tensor:
        matrix, bias = self._frozen(f"{name}.weight"), self._frozen(f"{name}.bias")
        if int(name.split(".")[2]) not in TUNED_LAYERS:
            return functional.linear(states, matrix, bias)
        if f"{name}.up" not in self.learned:
            outputs, inputs = matrix.shape
            self.learned[f"{name}.down"] = nn.Parameter(torch.randn(inputs, RANK) / (3 * inputs) ** 0.5)
            self.learned[f"{name}.up"] = nn.Parameter(torch.zeros(RANK, outputs))
        down, up = (self.learned[f"{name}.{part}"].to(HALF) for part in ("down", "up"))
        flat = states.flatten(0, 1)
        return torch.addmm(functional.linear(flat, matrix, bias), flat @ down, up).unflatten(
            0, states.shape[:2]
        )


def _tensor(value: Tensor | NDArray[Any]) -> Tensor:
    tensor = torch.as_tensor(value)
    return tensor.to(HALF) if tensor.is_floating_point() else tensor
