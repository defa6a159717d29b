"""A claim as the model's tokens, each marked with the part that it plays."""

from pathlib import Path
from typing import NamedTuple

from tokenizers import Tokenizer

from knowbase_assets.documents.scoring.claims import Claim

START, SEPARATOR, FULL_STOP = 1, 2, 261
# Marks: 0 for the text, 1 to 3 for the evidence in it, 4 to 7 for the claim's words, 8 and 9 for its end.
FIRST_WORD_MARK, MARKS = 4, 10


class Tokens(NamedTuple):
    ids: list[int]
    marks: list[int]
    claim_start: int


class ClaimTokenizer:
    def __init__(self, weights: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(weights / "tokenizer.json")).compile()

    def __call__(self, claim: Claim) -> Tokens:
        ids = [START, *self._ids(claim.text), SEPARATOR]
        marks, claim_start = [0] * len(ids), len(ids)
        for mark, spans in enumerate(claim.evidence, 1):
            for span in spans:
                start, end = (1 + len(self._ids(claim.text[:at].rstrip())) for at in span)
                for place in range(start, min(end, claim_start - 1)):
                    marks[place] = mark
        for mark, part in enumerate(map(self._ids, claim.words), FIRST_WORD_MARK):
            ids += part
            marks += [mark] * len(part)
        return Tokens([*ids, FULL_STOP, SEPARATOR], [*marks, MARKS - 2, MARKS - 1], claim_start)

    def _ids(self, text: str) -> list[int]:
        """A "[SEP]" in the user's text must not end it."""
        return [each for each in self._tokenizer.encode(text).ids if each > SEPARATOR]
