"""Where Newton's method can set out from. X starts with a column of ones."""

import numpy as np

from lablib.models.discriminant import lda_lines
from lablib.models.roots import exceeds


def no_predictors(X: np.ndarray, y: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Slopes of 0, and each class's overall log-odds against the first."""
    totals = np.bincount(y, counts)
    beta = np.zeros((len(totals) - 1, X.shape[1]))
    beta[:, 0] = np.log(totals[1:] / totals[0])
    return beta.ravel()


def from_lda(
    X: np.ndarray, y: np.ndarray, counts: np.ndarray, moments: np.ndarray, ridge: float
) -> np.ndarray | None:
    """LDA's estimate of the same lines, unless it is nearly certain of some row.

    `moments` is the mean of xxᵀ over the rows, and `ridge` the strength of a ridge penalty.
    """
    sums = ((y == np.arange(y.max() + 1)[:, None]) * (counts / counts.sum())) @ X
    priors, means = sums[:, 0], sums[:, 1:] / sums[:, :1]
    covariance = moments[1:, 1:] - sums[:, 1:].T @ means  # within the classes
    if ridge:  # the penalty adds λ to a curvature of about π(1 − π)Σ
        covariance += ridge / (priors[0] * priors[1:].sum()) * np.eye(len(covariance))
    if not exceeds(covariance, 1e-8):
        return None
    lines = lda_lines(means, covariance, priors)
    return lines.ravel() if np.abs(lines @ X.T).max() < 15 else None
