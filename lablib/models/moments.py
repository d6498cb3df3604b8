"""Each class's count, mean and scatter: all that a Gaussian classifier learns from."""

import numpy as np

from lablib.models.blocks import gram, sum_over_blocks


def class_moments(
    X: np.ndarray, y: np.ndarray, K: int, diagonal: bool = False
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """n_k, μ_k and S_k = Σ (x − μ_k)(x − μ_k)ᵀ over class k; or only the diagonal of S_k."""
    # Measuring from one of the class's own rows keeps the sums small, and a constant exactly 0.
    origins = X[[(y == k).argmax() for k in range(K)]].astype(float)

    def sums(X: np.ndarray, y: np.ndarray) -> tuple:
        X = np.ascontiguousarray(X)
        groups = [X.compress(y == k, axis=0) - origins[k] for k in range(K)]
        totals = [np.ones(len(D)) @ D for D in groups]
        products = [np.ones(len(D)) @ (D * D) if diagonal else gram(D) for D in groups]
        return np.array([len(D) for D in groups]), np.array(totals), np.array(products)

    counts, totals, products = sum_over_blocks(sums, X, y)
    shifts = totals / counts[:, None]  # μ_k − origin
    excess = shifts * totals if diagonal else shifts[:, :, None] * totals[:, None, :]
    return counts, origins + shifts, products - excess  # S = Σ ddᵀ − n d̄d̄ᵀ
