"""The design matrix: a column of ones, then the predictors on a common scale.

Fitting on this scale is why the units and origin of a column never matter.
"""

from collections.abc import Sequence

import numpy as np

from lablib.errors import NoEstimateError
from lablib.models.blocks import gram, row_blocks, sum_over_blocks, weighted_gram
from lablib.models.rank import is_constant, require_full_rank, require_squarable


def middle_values(X: np.ndarray) -> np.ndarray:
    """A typical value of each column that no outlier can drag: the median of a few rows."""
    sample = np.sort(X[:: 1 + len(X) // 100], axis=0)
    return sample[len(sample) // 2].astype(float)


def second_moments(Z: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """The mean of zzᵀ over the rows of Z."""
    if (counts == 1).all():
        return gram(Z) / len(Z)
    return sum_over_blocks(lambda Z, w: (weighted_gram(Z, w),), Z, counts / counts.sum())[0]


class Design:
    def __init__(self, X: np.ndarray, names: Sequence[str], counts: np.ndarray) -> None:
        self.names, self.origin = names, middle_values(X)
        self.matrix = np.empty((len(X), 1 + X.shape[1]), order="F")  # stored column by column
        self.matrix[:, 0] = 1
        for rows in row_blocks(X):
            np.subtract(X[rows].T, self.origin[:, None], out=self.matrix[rows, 1:].T)

        moments = second_moments(self.matrix, counts)
        self.covariance = moments[1:, 1:] - moments[0, 1:] * moments[1:, :1]  # E[xxᵀ] − E[x]E[x]ᵀ
        variances = self.covariance.diagonal()
        require_squarable(X, variances, names)

        varies = ~is_constant(variances, self.origin)
        self.sd = np.sqrt(np.where(varies, variances, 1))
        scale = varies / self.sd
        self.matrix[:, 1:] *= scale
        self.moments = moments  # the mean of xxᵀ, rescaled like the matrix
        self.moments[1:] *= scale[:, None]
        self.moments[:, 1:] *= scale

    def require_full_rank(self, remedy: str = "") -> None:
        n, size = self.matrix.shape
        if n < size:
            raise NoEstimateError(
                f"{n} rows cannot determine {size} coefficients, so some columns are redundant: "
                f"use fewer columns{remedy}."
            )
        require_full_rank(self.covariance, self.origin, self.names, "", remedy)

    def in_original_units(self, beta: np.ndarray) -> np.ndarray:
        """Coefficients for `matrix` (along the last axis) as coefficients for X."""
        slopes = beta[..., 1:] / self.sd
        return np.concatenate([beta[..., :1] - (slopes @ self.origin)[..., None], slopes], axis=-1)
