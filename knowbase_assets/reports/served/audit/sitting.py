"""Which item an audit shows next, and what yes, no, skip and undo do.

The server alone draws. A form counts only for an item that was shown, and only until the next step is taken.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Literal, Protocol

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from knowbase_assets.project.files import write_text
from knowbase_assets.project.folder import Project
from knowbase_assets.quality.audit_ids import audit_id, parse_audit_id
from knowbase_assets.quality.audit_sheets import Item

# With no limit, a person could skip every wrong relation and so choose the sample.
MOST_SKIPPED = 5
MOST_UNDONE = 200
MOST_REMEMBERED = 20

Action = Literal["yes", "no", "skip"]
Refusal = Literal["stale", "kept"]


class Question(Protocol):
    @property
    def item(self) -> Item: ...
    @property
    def description(self) -> str: ...


class Sample(Protocol):
    """A gate's relations or a wiki's verdicts. Its methods take its own kind of item and question."""

    project: Project
    name: str  # safe as a file name

    def waiting(self) -> Iterator[Item]:
        """The unanswered items, in a random order that stays the same."""

    def question(self, item: Any) -> Question | None:
        """None for an item that the project does not have today."""

    def answer_to(self, item: Any) -> bool | None: ...
    def record(self, question: Any, correct: bool) -> None: ...
    def remove(self, item: Any) -> None: ...


class Shown:
    """The questions last shown. A run may change the order, or the very text, before the answer comes."""

    def __init__(self) -> None:
        self._questions: dict[tuple[str, str], Question] = {}
        self._lock = threading.Lock()

    def add(self, sample: Sample, question: Question) -> None:
        key = sample.name, audit_id(question.item)
        with self._lock:
            others = [each for each in self._questions.items() if each[0] != key]
            self._questions = dict([*others, (key, question)][-MOST_REMEMBERED:])

    def get(self, sample: Sample, item: str) -> Question | None:
        return self._questions.get((sample.name, item))


class Step(BaseModel):
    item: str  # its audit id
    action: Action


class Trail(BaseModel):
    """The steps that can be undone. The answers themselves are labels, so losing this loses none."""

    turn: int = 0  # grows with every step and every undo
    steps: list[Step] = []
    undone: str | None = None  # the item to show again


class Sitting:
    def __init__(self, sample: Sample, shown: Shown) -> None:
        self._sample, self._shown = sample, shown
        self._path = sample.project.state_folder / "audits" / f"{sample.name}.json"
        self.trail = self._read_trail()

    def skipped(self) -> list[Item]:
        """Those that are set aside, the first to return first."""
        latest_first = dict.fromkeys(
            step.item for step in reversed(self.trail.steps) if step.action == "skip"
        )
        items = [item for item in map(parse_audit_id, latest_first) if item and self._is_unanswered(item)]
        return items[:MOST_SKIPPED][::-1]

    def last_question(self) -> Question | None:
        """Looked up, since the trail must hold no text of a document."""
        item = parse_audit_id(self.trail.steps[-1].item) if self.trail.steps else None
        return self._sample.question(item) if item else None

    def current(self) -> Question | None:
        question = next(filter(None, map(self._sample.question, self._in_turn())), None)
        if question:
            self._shown.add(self._sample, question)
        return question

    def take(self, action: Action, item: str, *, turn: str) -> Refusal | None:
        with self._locked():
            steps = self.trail.steps
            if turn != str(self.trail.turn):
                is_repeated = bool(steps) and (steps[-1].item, steps[-1].action) == (item, action)
                return None if is_repeated else "stale"
            # A restarted server has forgotten what it showed, but draws the same.
            question = self._shown.get(self._sample, item) or self.current()
            if not question or audit_id(question.item) != item or not self._is_unanswered(question.item):
                return "stale"
            if action != "skip":
                self._sample.record(question, action == "yes")
            self._save([*steps, Step(item=item, action=action)][-MOST_UNDONE:])
            return None

    def undo(self, *, turn: str) -> Refusal | None:
        with self._locked():
            if turn != str(self.trail.turn) or not self.trail.steps:
                return "stale"
            *earlier, last = self.trail.steps
            if last.action != "skip" and (item := parse_audit_id(last.item)):
                # If the item cannot be asked again, taking its answer away would make the gate forget it.
                if self._sample.answer_to(item) != (last.action == "yes") or not self._sample.question(item):
                    self._save(earlier)
                    return "kept"
                self._sample.remove(item)
            self._save(earlier, undone=last.item)
            return None

    def _in_turn(self) -> Iterator[Item]:
        if (undone := parse_audit_id(self.trail.undone or "")) and self._is_unanswered(undone):
            yield undone
        skipped, passed = self.skipped(), []
        for item in self._sample.waiting():
            if item in skipped:
                passed.append(item)
            else:
                yield item
        yield from sorted(passed, key=skipped.index)

    def _is_unanswered(self, item: Item) -> bool:
        return self._sample.answer_to(item) is None

    @contextmanager
    def _locked(self) -> Iterator[None]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self._path.with_suffix(".lock")):
            self.trail = self._read_trail()
            yield

    def _read_trail(self) -> Trail:
        with suppress(FileNotFoundError, ValidationError):
            return Trail.model_validate_json(self._path.read_bytes())
        return Trail()

    def _save(self, steps: list[Step], undone: str | None = None) -> None:
        self.trail = Trail(turn=self.trail.turn + 1, steps=steps, undone=undone)
        write_text(self._path, self.trail.model_dump_json())
