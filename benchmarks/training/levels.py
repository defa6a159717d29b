"""From scores on claims that training never saw, to probabilities and each language's levels."""

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

# A default level must read 96% true. It aims higher, since the loosest cut that passes is a lucky one.
WANTED, LEAST = 0.965, 0.96
# A language with few readings leans on all languages, as if it had this many more.
BORROWED_READINGS = 100
SHARES = (1, 2 / 3, 1 / 3)


def calibration(log_odds: NDArray[np.float64], is_true: NDArray[np.bool_]) -> tuple[float, float]:
    """The factor and the shift that make the log odds true to the readings."""
    fit = LogisticRegression().fit(log_odds[:, None], is_true)
    return float(fit.coef_[0, 0]), float(fit.intercept_[0])


def choose_levels(
    probabilities: NDArray[np.float64], is_true: NDArray[np.bool_], is_own: NDArray[np.bool_]
) -> list[float]:
    """The loosest cut at which the language's own claims read true enough, and two that keep fewer of them."""

    def holds(cut: float) -> bool:
        kept = probabilities >= cut
        read = is_true[kept & is_own]
        expected = (read.sum() + BORROWED_READINGS * is_true[kept].mean()) / (len(read) + BORROWED_READINGS)
        return bool(expected >= WANTED and read.mean() >= LEAST)

    own = np.sort(probabilities[is_own])
    kept = own[own >= next(cut for cut in own if holds(cut))]
    return [round(float(np.quantile(kept, 1 - share)), 4) for share in SHARES]
