"""Cheaper steps for large problems: compute only the gradient, and estimate the information.

XᵀWX is the costly part of a Newton step. But the information says how the gradient changes as β
moves, so each move reveals some of it. Newton's method still finishes the fit and checks it.
"""

import math
from collections.abc import Callable

import numpy as np

from lablib.models.newton import Objective, Point, StepRule


def bfgs_update(information: np.ndarray, step: np.ndarray, fall: np.ndarray) -> np.ndarray:
    """Mend I so that I·step is the fall in the gradient that the step really caused.

    This is the rule of Broyden, Fletcher, Goldfarb and Shanno (1970).
    """
    forecast = information @ step
    if not min(fall @ step, forecast @ step) > 0:  # the move was lost in rounding
        return information
    wrong = np.outer(forecast, forecast / (forecast @ step))
    return information - wrong + np.outer(fall, fall / (fall @ step))


def estimated(gradient_at: Callable[[np.ndarray], np.ndarray], first: np.ndarray) -> Objective:
    """The likelihood without its value, and with an information that starts as `first`."""
    last: Point | None = None

    def likelihood(beta: np.ndarray) -> Point:
        nonlocal last
        gradient, information = gradient_at(beta), first
        if last:
            information = bfgs_update(last.information, beta - last.beta, last.gradient - gradient)
        last = Point(beta, np.nan, gradient, information)
        return last

    return likelihood


def approach(
    objective: Objective, step_from: StepRule, beta: np.ndarray, tolerance: float
) -> np.ndarray:
    """Take whole steps until they are short. No height is checked, so they must keep shrinking."""
    trusted, limit = beta, np.inf
    for _ in range(15):
        step = step_from(objective(beta))
        if step is None or not (length := math.hypot(*step.tolist())) <= limit:
            return trusted
        trusted, beta = beta, beta + step
        if length < tolerance:
            break
        limit = 0.8 * limit if limit < np.inf else length
    return beta
