"""The lasso penalty: pay for the size of each coefficient, so that some are exactly 0."""

import numpy as np

from lablib.models.newton import Objective, Point
from lablib.models.roots import solve


def with_lasso(likelihood: Objective, price: np.ndarray) -> Objective:
    """ℓ(β) − Σ price_j |β_j|."""

    def objective(beta: np.ndarray) -> Point:
        plain = likelihood(beta)
        pull = price * np.sign(beta)  # towards zero, and as strong for a small β as a large one
        return Point(
            beta, plain.value - beta @ pull, plain.gradient - pull, plain.information, plain
        )

    return objective


def lasso_step(here: Point, price: np.ndarray) -> np.ndarray | None:
    """The step to the top of Newton's parabola less the penalty, by the active-set method.

    Once we know which coefficients are not 0, and their signs, |β_j| is linear and one solve
    finds the top. So we mend a guess at the signs, one coefficient at a time.
    """
    here = here.unpenalised or here
    # Extra curvature keeps the solve possible with more columns than rows. It shortens steps a
    # little, and cannot move the answer, where the step is zero.
    curvature = here.information + np.diag(1e-10 * here.information.diagonal())
    beta, slope, free = here.beta.copy(), here.gradient, price == 0
    signs = np.sign(price * beta)  # 0 for the intercept, which may cross 0 at no cost
    for _ in range(50 * len(beta)):
        (active,) = (free | (signs != 0)).nonzero()
        move = solve(curvature.take(active, 0).take(active, 1), (slope - price * signs)[active])
        if move is None:
            return None
        target = beta[active] + move
        crossing = target * signs[active] < 0
        if crossing.any():  # stop where the first coefficient reaches 0, and drop it
            shares = -beta[active][crossing] / move[crossing]
            beta[active] += shares.min() * move
            j = active[crossing][shares.argmin()]
            beta[j] = signs[j] = 0
            slope = here.gradient - curvature @ (beta - here.beta)
            continue
        beta[active] = target
        slope = here.gradient - curvature @ (beta - here.beta)
        profit = np.abs(slope) - price * (1 + 1e-9)  # is a coefficient at 0 worth its price?
        profit[active] = 0
        j = profit.argmax()
        if profit[j] <= 0:
            return beta - here.beta
        signs[j] = np.sign(slope[j])
    return None
