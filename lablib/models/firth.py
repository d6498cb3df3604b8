"""Firth's (1993) penalty, which keeps logistic estimates finite and has nothing to tune."""

import numpy as np

from lablib.models.blocks import row_blocks, sum_over_blocks, weighted_gram
from lablib.models.design import middle_values
from lablib.models.links import sigmoid
from lablib.models.newton import Objective, Point
from lablib.models.roots import inverse_root


def squared_lengths(columns: np.ndarray) -> np.ndarray:
    return np.einsum("ji,ji->i", columns, columns)


def firth_terms(beta: np.ndarray, root: np.ndarray, X: np.ndarray, counts: np.ndarray) -> tuple:
    """Firth's penalty acts as h more observations at each row, half of them in each class."""
    p = sigmoid(X @ beta)
    w = p * (1 - p)
    h = counts * w * squared_lengths(root @ X.T)  # leverage: h = w xᵀI(β)⁻¹x
    return X.T @ (h * (0.5 - p)), weighted_gram(X, h * w)  # their gradient and information


def with_firth(likelihood: Objective, X: np.ndarray, counts: np.ndarray) -> Objective:
    """ℓ(β) + ½ log det I(β)."""

    def objective(beta: np.ndarray) -> Point:
        plain = likelihood(beta)
        try:
            root = inverse_root(plain.information)  # I(β)⁻¹ = rootᵀ root
        except np.linalg.LinAlgError:
            return plain._replace(value=-np.inf)  # the determinant is 0
        value = plain.value - np.log(root.diagonal()).sum()  # ℓ(β) + ½ log det I(β)
        pull, extra = sum_over_blocks(lambda *block: firth_terms(beta, root, *block), X, counts)
        return Point(beta, value, plain.gradient + pull, plain.information + extra, plain)

    return objective


def may_have_other_peaks(top: Point, X: np.ndarray) -> bool:
    """The penalty rewards doubt about a far-out row, and that can raise a peak of its own.

    It can bend the hill upwards only where some row has xᵀI(β)⁻¹x > 2.
    """
    root = inverse_root((top.unpenalised or top).information)
    return any(squared_lengths(root @ X[rows].T).max() > 2 for rows in row_blocks(X))


def far_out(X: np.ndarray) -> np.ndarray:
    """True for a row with a value over 30 times as far from its column's middle as is typical."""
    far = np.zeros(len(X), dtype=bool)
    for distance in map(np.abs, X.T):  # each column's middle is 0
        far |= distance > 30 * middle_values(distance[distance > 0])
    return far
