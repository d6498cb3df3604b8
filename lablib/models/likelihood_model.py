"""What logistic and softmax regression share: fit by maximum likelihood, and report on it."""

from typing import Any, Self

import numpy as np

from lablib.errors import NoEstimateError
from lablib.inputs.cells import listing
from lablib.inputs.predictors import training_numbers
from lablib.inputs.settings import read_weights
from lablib.models.classifier import ProbabilisticClassifier
from lablib.models.design import Design
from lablib.models.linear import LinearClassifier
from lablib.models.newton import Point
from lablib.models.search import Rows, Search
from lablib.models.separation import require_overlap
from lablib.models.wald import standard_errors, wald_table
from lablib.table import Table


class LikelihoodModel(Search, LinearClassifier, ProbabilisticClassifier):
    _remedy: str  # the penalties that this model offers, as advice

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Maximise the likelihood. A row with `sample_weight` 3 counts as three such rows."""
        return self._fit_with(lambda cells, y: self._fit(cells, y, sample_weight), X, y)

    def _fit(self, cells: np.ndarray, y: np.ndarray, sample_weight: Any = None) -> None:
        X, design, rows = self._prepare(cells, y, sample_weight)

        def check_overlap() -> None:
            if not self._penalty():  # with one, there is always a maximum
                require_overlap(X, rows.y, self.classes_, self.columns_, self._remedy)

        top = self._maximum(rows, design, when_in_doubt=check_overlap)
        if top is None:
            raise NoEstimateError(
                "Newton's method did not converge, because the classes are all but separated or "
                f"the columns all but redundant: drop a column, or use {self._remedy}."
            )
        self._report(top, design)

    def _prepare(
        self, cells: np.ndarray, y: np.ndarray, sample_weight: Any
    ) -> tuple[np.ndarray, Design, Rows]:
        X = training_numbers(cells, self.columns_)
        counts = read_weights(sample_weight, self.classes_, y)
        if not counts.all():
            X, y, counts = X[counts > 0], y[counts > 0], counts[counts > 0]
        design = Design(X, self.columns_, counts)
        if not self._shrinks():
            design.require_full_rank(", or use a ridge penalty")
        return X, design, Rows(design.matrix, y, counts)

    def _report(self, top: Point, design: Design) -> None:
        self.params_ = design.in_original_units(top.beta.reshape(len(self.classes_) - 1, -1))
        plain = top.unpenalised or top  # evaluated just before the last, negligible step
        self.log_likelihood_ = float(plain.value + plain.gradient @ (top.beta - plain.beta))
        self._set_lines_against_first(self.params_)
        self._remark = f", {self._penalty()} penalty" if self._penalty() else ""
        if self._shrinks():  # shrunken estimates are biased, so Wald's intervals would mislead
            self._remark += " (no standard errors)"
            self.standard_errors_ = np.full_like(self.params_, np.nan)
        else:
            self.standard_errors_ = standard_errors(plain.information, design)

    def summary(self) -> Table:
        """Each coefficient with its standard error, z, two-sided p and 95% Wald interval."""
        self._require_fitted()
        baseline, *others = self.classes_.tolist()
        terms = ["intercept", *self.columns_]
        if len(others) > 1:
            terms = [f"{label}: {term}" for label in others for term in terms]
        title = f"Log-odds of {listing(others)} against {baseline!r}{self._remark}"
        beta, se = self.params_.ravel(), self.standard_errors_.ravel()
        if np.isnan(se).all():
            return Table(["term", "estimate"], zip(terms, beta), title)
        return wald_table(terms, beta, se, title)
