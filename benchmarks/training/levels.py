"""From scores on claims that training never saw, to probabilities and each language's levels."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

# A default level must read 96% true. It aims higher, since the loosest cut that passes is a lucky one.
WANTED, LEAST = 0.965, 0.96
# A language with few readings leans on all languages, as if it had this many more.
BORROWED_READINGS = 100
# Raised until the quarter set aside read 95% true in that language.
FLOORS = {"de": 0.91, "fr": 0.94}


def calibration(log_odds: NDArray[np.float64], is_true: NDArray[np.bool_]) -> tuple[float, float]:
    """The factor and the shift that make the log odds true to the readings."""
    fit = LogisticRegression().fit(log_odds[:, None], is_true)
    return float(fit.coef_[0, 0]), float(fit.intercept_[0])


def choose_levels(
    probabilities: NDArray[np.float64], is_true: NDArray[np.bool_], languages: NDArray[np.str_], language: str
) -> list[float]:
    """The loosest cut at which the language's own claims read true enough, and two that keep fewer of them."""
    is_own = languages == language

    def holds(cut: float) -> bool:
        kept = probabilities >= cut
        read = is_true[kept & is_own]
        expected = (read.sum() + BORROWED_READINGS * is_true[kept].mean()) / (len(read) + BORROWED_READINGS)
        return bool(expected >= WANTED and read.mean() >= LEAST)

    own = np.sort(probabilities[is_own])
    loosest = max(next(cut for cut in own if holds(cut)), FLOORS.get(language, 0))
    return [round(float(cut), 4) for cut in (loosest, *np.quantile(own[own >= loosest], [1 / 3, 2 / 3]))]


def shift_to_fit(log_odds: NDArray[np.float64], is_true: NDArray[np.bool_]) -> float:
    """What to add, so that the mean probability is the share that is true."""
    return float(brentq(lambda shift: expit(log_odds + shift).mean() - is_true.mean(), -5, 5))
