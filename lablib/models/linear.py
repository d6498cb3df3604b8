"""Classifiers whose scores are linear in x, and whose boundaries are therefore flat."""

from typing import Any

import numpy as np

from lablib.models.classifier import Classifier


class LinearClassifier(Classifier):
    def _set_lines(self, lines: np.ndarray) -> None:
        """Keep one row (β₀, β₁, …, β_p) for each class."""
        self._lines = lines
        shown = lines[1:] if len(lines) == 2 else lines  # two classes: the positive one's line
        self.intercept_, self.coef_ = shown[:, 0], shown[:, 1:]

    def _set_lines_against_first(self, lines: np.ndarray) -> None:
        """The first class is the baseline: its score is 0 everywhere."""
        self._set_lines(np.concatenate([np.zeros((1, lines.shape[1])), lines]))

    def _scores(self, X: np.ndarray) -> np.ndarray:
        return (self._lines[:, 1:] @ X.T + self._lines[:, :1]).T  # η_k = β_k·x + β_k0

    def decision_function(self, X: Any) -> np.ndarray:
        self._require_fitted()
        if len(self._lines) > 2:
            return self.class_scores(X)
        beta = self._lines[1] - self._lines[0]  # the difference of two lines is one line
        return self._apply(lambda X: X @ beta[1:] + beta[0], X)
