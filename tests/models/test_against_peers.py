"""Random problems, solved by statsmodels, scikit-learn and scipy."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.optimize import minimize
from scipy.stats import multivariate_normal
from sklearn import linear_model

from lablib import (
    LDA,
    QDA,
    LeastSquaresClassifier,
    LogisticRegression,
    NaiveBayes,
    SoftmaxRegression,
    sigmoid,
)

# The last two take quasi-Newton steps. The last spans many blocks, and starts from a sample's fit.
shapes = pytest.mark.parametrize(("n", "p"), [(60, 1), (400, 6), (3000, 55), (55_000, 3)])


@shapes
@pytest.mark.parametrize(
    ("ours", "theirs", "K"), [(LogisticRegression, sm.Logit, 2), (SoftmaxRegression, sm.MNLogit, 4)]
)
def test_maximum_likelihood(problem, n, p, ours, theirs, K):
    X, y = problem(n, n, p, K)
    model, peer = ours().fit(X, y), theirs(y, sm.add_constant(X)).fit(disp=0)
    assert model.params_ == pytest.approx(peer.params.T)
    assert model.standard_errors_ == pytest.approx(peer.bse.T)
    assert model.log_likelihood_ == pytest.approx(peer.llf)
    assert model.summary().rows[-1][4] == pytest.approx(peer.pvalues.T.ravel()[-1], rel=1e-4)


@shapes
@pytest.mark.parametrize("K", [2, 3])
def test_ridge(problem, n, p, K):
    X, y = problem(n, n, p, K)
    model = LogisticRegression("ridge", 0.05) if K == 2 else SoftmaxRegression(0.05)
    C, Z = 1 / (n * 0.05 * (1 if K == 2 else 2)), X / X.std(axis=0)
    peer = linear_model.LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12).fit(Z, y)
    probabilities = peer.predict_proba(Z)
    np.testing.assert_allclose(model.fit(X, y).predict_proba(X), probabilities, rtol=1e-6)
    assert model.log_likelihood_ == pytest.approx(np.log(probabilities[np.arange(n), y]).sum())


@pytest.mark.parametrize(("n", "p"), [(200, 8), (25, 60), (3000, 40), (55_000, 3)])
@pytest.mark.parametrize("strength", [1e-4, 0.03])
def test_lasso_meets_the_conditions_for_a_maximum(problem, n, p, strength):
    X, y = problem(1, n, p)
    model = LogisticRegression("lasso", strength).fit(X, y)
    pull = (X / X.std(axis=0)).T @ (y - model.predict_proba(X)[:, 1]) / n
    used = model.coef_[0] != 0
    assert pull[used] == pytest.approx(strength * np.sign(model.coef_[0, used]))
    assert (np.abs(pull[~used]) <= strength).all()


def test_firth_maximises_its_objective_on_separated_data(problem):
    X, _ = problem(n=30, p=2)
    y, Z = X[:, 0] > 0, sm.add_constant(X)

    def loss(beta):
        p = sigmoid(Z @ beta)
        penalty = np.linalg.slogdet(Z.T * p * (1 - p) @ Z)[1] / 2
        return -np.log(np.where(y, p, 1 - p)).sum() - penalty

    best = minimize(loss, np.zeros(3), method="Nelder-Mead", tol=1e-10).x
    assert LogisticRegression("firth").fit(X, y).params_ == pytest.approx(best, abs=1e-5)


@shapes
@pytest.mark.parametrize("model", [LDA, QDA, NaiveBayes])
def test_gaussian_classifiers_follow_bayes_theorem(problem, n, p, model):
    X, y = problem(n, n, p, K=3)
    groups = [X[y == k] for k in range(3)]
    sigmas = [np.atleast_2d(np.cov(group.T)) for group in groups]
    if model is LDA:
        sigmas = [sum((len(g) - 1) * s for g, s in zip(groups, sigmas)) / (n - 3)] * 3
    if model is NaiveBayes:
        sigmas = [np.diag(np.diag(s)) for s in sigmas]
    joint = np.transpose(
        [len(g) * multivariate_normal(g.mean(axis=0), s).pdf(X) for g, s in zip(groups, sigmas)]
    )
    expected = joint / joint.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(model().fit(X, y).predict_proba(X), expected, rtol=1e-9)

    known = {LDA: sigmas[0], QDA: sigmas, NaiveBayes: [np.diag(s) for s in sigmas]}[model]
    built = model.from_parameters([g.mean(axis=0) for g in groups], known, np.bincount(y) / n)
    np.testing.assert_allclose(built.predict_proba(X), expected, rtol=1e-9)


@shapes
def test_least_squares(problem, n, p):
    X, y = problem(n, n, p)
    model, peer = LeastSquaresClassifier().fit(X, y), linear_model.LinearRegression().fit(X, y)
    assert model.coef_[0] == pytest.approx(peer.coef_)
    np.testing.assert_allclose(model.class_scores(X)[:, 1], peer.predict(X), atol=1e-12)
