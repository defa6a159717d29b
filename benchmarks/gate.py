"""How often and how soon a user who answers until the gate passes gets there. It asks the product's own rule."""

from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from statistics import median

from knowbase_assets.documents.gate.levels import Answer, judge_levels
from knowbase_assets.documents.scoring.head import levels_of
from knowbase_assets.project.settings import GateSettings

USERS = 2_000
MOST_ANSWERS = 200
TOO_LOW = 0.93
# How true each level is. They hold three, two and one third of the relations.
GRAPHS = ((0.97, 0.98, 0.99), (0.87, 0.95, 0.98), (0.85, 0.91, 0.97), (0.9,) * 3, (0.8,) * 3)

Reading = tuple[float, bool]  # a claim's probability, and whether it is true
Draw = Callable[[Random, int], Reading]  # from a level


def measure(_data: Path) -> dict[str, object]:
    return {str(truths): simulate("en", drawing_from(truths), truths) for truths in GRAPHS}


def drawing_from(truths: Sequence[float]) -> Draw:
    first, second, third = truths
    thirds = list(zip(levels_of("en"), (3 * first - 2 * second, 2 * second - third, third), strict=True))

    def draw(chance: Random, level: int) -> Reading:
        probability, truth = chance.choice(thirds[level - 1 :])
        return probability, chance.random() < truth

    return draw


def simulate_readings(language: str, readings: Sequence[Reading]) -> dict[str, object]:
    """Draws with replacement, as from a larger corpus of the same kind."""
    levels = [[each for each in readings if each[0] >= least] for least in levels_of(language)]
    truths = [sum(is_true for _, is_true in each) / len(each) for each in levels]
    return simulate(language, lambda chance, level: chance.choice(levels[level - 1]), truths)


def simulate(language: str, draw: Draw, truths: Sequence[float], users: int = USERS) -> dict[str, object]:
    passed = list(filter(None, (_audit(language, draw, Random(seed)) for seed in range(users))))
    return {
        "passed": len(passed) / users,
        "passed too low": sum(truths[level - 1] < TOO_LOW for level, _ in passed) / users,
        "median answers": median(count for _, count in passed) if passed else None,
    }


def _audit(language: str, draw: Draw, chance: Random) -> tuple[int, int] | None:
    """The level that passed, and after how many answers."""
    answers: list[Answer] = []
    settings = GateSettings()
    for count in range(MOST_ANSWERS + 1):
        levels = judge_levels(language, answers, settings)
        if levels.in_force and levels.in_force.state == "passed":
            return levels.in_force.number, count
        answers.append(Answer(levels.asked.number, *draw(chance, levels.asked.number)))
    return None
