"""The search for a maximum: guess cheaply, then let Newton's method finish and check."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from lablib.models.classifier import Classifier
from lablib.models.convergence import PATIENCE, Ruler, converge
from lablib.models.design import Design
from lablib.models.firth import far_out, may_have_other_peaks
from lablib.models.newton import Objective, Point, StepRule, newton, newton_step
from lablib.models.quasi_newton import approach, estimated
from lablib.models.starts import from_lda, no_predictors


class Rows(NamedTuple):
    """The design matrix, the class codes, and how many times each row counts."""

    X: np.ndarray
    y: np.ndarray
    counts: np.ndarray

    def sample(self, size: int) -> "Rows":
        """Evenly spaced rows: a tenth of them, or more to have `size`."""
        spacing = min(max(len(self.y) // size, 1), 10)
        return Rows(*(np.asfortranarray(part[::spacing]) for part in self))


class Search(Classifier):
    strength: float

    def _likelihood(self, beta: np.ndarray, rows: Rows) -> Point:
        raise NotImplementedError

    def _gradient(self, beta: np.ndarray, rows: Rows) -> np.ndarray:
        """The likelihood's gradient, without the cost of its value and information."""
        raise NotImplementedError

    def _penalty(self) -> str | None:
        """The name of the penalty in force."""
        raise NotImplementedError

    def _penalised(self, likelihood: Objective, rows: Rows) -> tuple[Objective, StepRule]:
        """What to maximise, and how to step."""
        raise NotImplementedError

    def _shrinks(self) -> bool:
        return self._penalty() in ("ridge", "lasso")

    def _climb(self, rows: Rows, start: np.ndarray) -> Iterator[tuple[Point, np.ndarray]]:
        objective, step_from = self._penalised(partial(self._likelihood, rows=rows), rows)
        return newton(objective, start, step_from)

    def _ruler(self, rows: Rows) -> Ruler:
        # A last step of size s leaves an error near s² in β, but near s in the standard errors.
        return Ruler(rows.X, rows.counts.sum(), 1e-4 if self._penalty() == "ridge" else 1e-6)

    def _maximum(self, rows: Rows, design: Design, when_in_doubt: Callable) -> Point | None:
        """The top, or None if it is not reached."""
        ruler = self._ruler(rows)

        def top_from(start: np.ndarray) -> Point | None:
            return converge(self._climb(rows, start), ruler, 2000, when_in_doubt)

        guess = self._guess(rows, design, ruler)
        top = None if guess is None else top_from(guess)
        top = top or top_from(no_predictors(*rows))  # a guess can mislead
        if top and self._penalty() == "firth" and may_have_other_peaks(top, rows.X):
            with np.errstate(over="ignore", invalid="ignore"):  # a wild start just loses
                peaks = [top, *map(top_from, self._other_starts(rows))]
            return max(filter(None, peaks), key=lambda peak: peak.value)
        return top

    def _other_starts(self, rows: Rows) -> list[np.ndarray]:
        """If some rows are far out: slopes of 0, the fit without them, and the unpenalised fit."""
        if not (far := far_out(rows.X)).any():
            return []
        start, near = no_predictors(*rows), Rows(*(part[~far] for part in rows))
        unpenalised = newton(partial(self._likelihood, rows=rows), start)
        tops = [
            converge(self._climb(near, start), self._ruler(near), 500),
            converge(unpenalised, self._ruler(rows), 50),
        ]
        return [start, *(top.beta for top in tops if top)]

    # From here on it is about speed.

    def _guess(self, rows: Rows, design: Design, ruler: Ruler) -> np.ndarray | None:
        """The fit to every tenth row, or LDA's estimate; then cheap steps, if Newton's are dear."""
        K, (n, size), penalty = len(self.classes_), rows.X.shape, self._penalty()
        if penalty == "firth" and n <= 500:
            return None  # the penalty is too strong on few rows for a guess that ignores it
        if n > max(50_000, 200 * K * size):
            guess = self._rough_fit(rows.sample(1), no_predictors(*rows))
        elif penalty == "lasso" and size >= 30:
            guess = None  # it would have to drop LDA's slopes one by one
        else:
            guess = from_lda(*rows, design.moments, self.strength if penalty == "ridge" else 0)
        if n > 20 * size and n * size * (K - 1) > 30_000:
            return self._improve(no_predictors(*rows) if guess is None else guess, rows, ruler)
        return guess

    def _rough_fit(self, sample: Rows, start: np.ndarray) -> np.ndarray | None:
        ruler = Ruler(sample.X, sample.counts.sum(), tolerance=0.1)
        top = converge(self._climb(sample, start), ruler, PATIENCE)
        return top.beta if top and not ruler.is_flat(top.information) else None

    def _improve(self, guess: np.ndarray, rows: Rows, ruler: Ruler) -> np.ndarray:
        """Quasi-Newton steps, beginning with the information in a sample of the rows."""
        sample = rows.sample(60 * len(guess))
        information = self._likelihood(guess, sample).information * (ruler.n / sample.counts.sum())
        if ruler.is_flat(information):
            return guess
        likelihood = estimated(partial(self._gradient, rows=rows), information)
        if self._penalty() == "firth":  # needs the true information, but is slight on many rows
            return approach(likelihood, newton_step, guess, tolerance=1e-3)
        return approach(*self._penalised(likelihood, rows), guess, ruler.tolerance / 2)
