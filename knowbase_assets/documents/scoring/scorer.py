"""How likely a claim is to read true."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from safetensors.numpy import load_file

from knowbase_assets.documents.scoring.claims import Claim
from knowbase_assets.documents.scoring.head import HEAD
from knowbase_assets.documents.scoring.network import Published, distances_of
from knowbase_assets.documents.scoring.tokens import ClaimTokenizer
from knowbase_assets.project.rule_versions import rule_version


class Scorer:
    """`weights` holds the published model. The graph that is built from it is kept in `cache`."""

    def __init__(self, weights: Path, cache: Path, head: Path = HEAD) -> None:
        self._published = Published(weights)
        self._head = {name: each.astype(np.float32) for name, each in load_file(head).items()}
        file = (
            cache / f"{rule_version(head, 'documents/scoring/graph.py', 'documents/scoring/network.py')}.onnx"
        )
        if not file.exists():
            from knowbase_assets.documents.scoring.graph import build_graph

            file.with_suffix(".part").write_bytes(
                build_graph(self._published, self._head).SerializeToString()
            )
            file.with_suffix(".part").replace(file)
        self._tokens = ClaimTokenizer(weights)  # before the session, which reuses the memory that this frees
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # each worker has a core
        options.enable_cpu_mem_arena = False  # it would keep what the longest sentence needed
        self._session = onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])

    def probabilities(self, claims: Sequence[Claim]) -> list[float]:
        """One by one: in a batch, a claim's rounding would depend on the others."""
        return [float(1 / (1 + np.exp(-self.log_odds(claim)))) for claim in claims]

    def log_odds(self, claim: Claim) -> float:
        tokens = self._tokens(claim)
        embeddings, marks = self._published.embeddings(tokens.ids), self._head["marks"][tokens.marks]
        rows, distances = distances_of(len(tokens.ids))
        inputs = {"embeddings": embeddings[None], "marks": marks, "rows": rows, "distances": distances}
        states = self._session.run(None, inputs)[0][0, tokens.claim_start :]
        pooled = np.concatenate([states.mean(0), states.max(0), states.min(0)])
        return float(pooled @ self._head["weights"] + self._head["bias"][int(claim.is_plain)])
