"""When to stop Newton's method, and when to suspect that there is no top to reach."""

import math
from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from lablib.models.blocks import row_blocks
from lablib.models.newton import Point
from lablib.models.roots import exceeds

PATIENCE = 12  # an ordinary fit takes 5 to 10 steps


class Ruler:
    """Measures a step by what it does to the log-odds of the rows of X."""

    def __init__(self, X: np.ndarray, n: float, tolerance: float) -> None:
        self.X, self.n, self.tolerance = X, n, tolerance

    def is_negligible(self, here: Point, step: np.ndarray, rate: float = 0) -> bool:
        """No row's log-odds would change. Under separation some keep gaining about 1 a step.

        `rate` is the length of this step as a share of the last one's.
        """
        if rate >= 1:  # the steps have stopped shrinking, so rounding may allow no better
            allowed = rounding = 1e-6
        else:  # the steps still to come add up to rate / (1 − rate) of this one: keep that tiny
            allowed, rounding = self.tolerance / max(1, 1000 * rate / (1 - rate)), 1e-10
        if step @ here.information @ step > self.n * allowed**2:
            return False  # even the average row would change, so there is no need to look
        for rows in row_blocks(self.X):
            change = self._effect(step, rows)
            if change.max() > allowed:
                eta = self._effect(here.beta, rows)  # huge log-odds have huge rounding
                if (change > allowed + rounding * eta).any():
                    return False
        return True

    def _effect(self, beta: np.ndarray, rows: slice) -> np.ndarray:
        return np.abs(beta.reshape(-1, self.X.shape[1]) @ self.X[rows].T)  # |Xβ|

    def is_flat(self, information: np.ndarray) -> bool:
        """In some direction the curvature is lost in rounding, so a small step proves nothing."""
        return not exceeds(information, 1e-11 * self.n)


def converge(
    climb: Iterator[tuple[Point, np.ndarray]],
    ruler: Ruler,
    max_steps: int,
    when_in_doubt: Callable[[], None] | None = None,
) -> Point | None:
    """The top, or None if it is not reached.

    `when_in_doubt` runs, once at most, if the steps fail to shrink or end on flat ground.
    """
    top, last_size = None, np.inf
    for count, (here, step) in enumerate(islice(climb, max_steps)):
        size = math.hypot(*step.tolist())
        if ruler.is_negligible(here, step, rate=size / last_size):
            top = here._replace(beta=here.beta + step)
            break
        if when_in_doubt and count >= PATIENCE and size > last_size / 2:
            when_in_doubt()
            when_in_doubt = None
        last_size = size
    if when_in_doubt and (top is None or ruler.is_flat(top.information)):
        when_in_doubt()
    return top
