"""Standard errors from the information, and the table of Wald tests built on them (lesson 02)."""

import numpy as np
from scipy.special import ndtr, ndtri

from lablib.models.design import Design
from lablib.models.roots import inverse_root
from lablib.table import PValue, Table


def standard_errors(information: np.ndarray, design: Design) -> np.ndarray:
    """The square roots of the diagonal of I(β)⁻¹, in the units of X."""
    root = inverse_root(information)  # I(β)⁻¹ = rootᵀ root
    root = design.in_original_units(root.reshape(len(root), -1, design.matrix.shape[1]))
    return np.hypot.reduce(root, axis=0)  # the length of each column


def wald_table(terms: list[str], beta: np.ndarray, se: np.ndarray, title: str) -> Table:
    z, margin = beta / se, ndtri(0.975) * se
    p = map(PValue, 2 * ndtr(-np.abs(z)))
    header = ["term", "estimate", "SE", "z", "p", "lower 95%", "upper 95%"]
    return Table(header, zip(terms, beta, se, z, p, beta - margin, beta + margin), title)
