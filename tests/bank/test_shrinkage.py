"""Ridge, elastic net, entry order and penalty factors, against scikit-learn and glmnet."""

from fractions import Fraction

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, Ridge, lars_path
from sklearn.preprocessing import StandardScaler

import quizwright
from bank.bank_support import (
    assert_certificate_rejects_wrong_keys,
    close,
    fit,
    numbered,
    orthogonal_data,
    selected,
    variants,
)
from quizwright.errors import InputError

NAMES = (
    *("orthonormal-design", "ridge-from-data", "degrees-of-freedom", "elastic-net"),
    *("duplicate-predictors", "largest-lambda", "glmnet-factors"),
)


def test_orthonormal_design():
    for given, keys in variants("orthonormal-design", 44):
        n, j = int(given.n), int(given.j) - 1
        x, y = orthogonal_data(np.full(len(given.xty), 1 / n), given.xty / n, n)
        lasso = fit(x, y, given.lam / (2 * n))
        assert LinearRegression().fit(x, y).coef_[j] == close(keys.least_squares)
        assert Ridge(alpha=given.lam).fit(x, y).coef_[j] == close(keys.ridge)
        assert lasso.coef_[j] == close(keys.lasso)
        assert len(selected(lasso)) == int(keys.count)


def test_ridge_from_data():
    for given, keys in variants("ridge-from-data"):
        x = np.column_stack([given.x1, given.x2] if len(given.x2) else [given.x1])
        model = Ridge(alpha=given.lam).fit(x, given.y)
        assert model.coef_ == close(numbered(keys, "slope"))
        assert model.intercept_ == close(keys.intercept)


def test_degrees_of_freedom():
    n = 12
    for given, keys in variants("degrees-of-freedom"):
        squares = given.values**2 if given.spectrum == "singular-values" else given.values
        x, _ = orthogonal_data(squares / n, squares, n)
        # Fitting each column of the identity gives the hat matrix.
        hat = Ridge(alpha=given.lam, fit_intercept=False).fit(x, np.eye(n)).predict(x)
        weakest = x[:, squares.argmin()]
        assert np.trace(hat) == close(keys.df)
        assert hat @ weakest == close(keys.factor * weakest)


def test_elastic_net():
    for given, keys in variants("elastic-net"):
        x, y = orthogonal_data(given.q, given.r)
        # scikit-learn always halves the square, so a whole square counts twice.
        weight = given.alpha + (1 - given.alpha) * (1 if given.halved else 2)
        lam, mix, trial = given.lam * weight, given.alpha / weight, given.trial
        assert keys.penalty == close(lam * mix * abs(trial) + lam * (1 - mix) * trial**2 / 2)
        assert fit(x, y, lam, mix).coef_ == close([keys.beta])
        assert not selected(fit(x, y, keys.lam_zero * weight, mix))
        assert selected(fit(x, y, keys.lam_zero * weight * 0.9999, mix))


def test_duplicate_predictors():
    for given, keys in variants("duplicate-predictors"):
        x, y = orthogonal_data(given.q, given.r)
        twice = np.hstack([x, x])
        lasso = fit(twice, y, given.lam)
        assert Ridge(alpha=len(y) * given.lam).fit(twice, y).coef_ == close([keys.ridge_each] * 2)
        assert lasso.coef_.sum() == close(keys.lasso_sum)
        assert keys.solutions == ("same-sign" if selected(lasso) else "zero")


def test_largest_lambda():
    for given, keys in variants("largest-lambda"):
        x, y = orthogonal_data(given.q, given.r)
        x, k = StandardScaler().fit_transform(x) if given.standardized else x, int(given.k)
        knots, order, _ = lars_path(x, y, method="lasso")
        assert knots[[0, k - 1, k]] == close([keys.lam_max, keys.lam_high, keys.lam_low])
        assert keys.entrant == f"x{order[k - 1] + 1}"
        assert len(selected(fit(x, y, keys.lam_low))) == k


def test_glmnet_factors():
    for given, keys in variants("glmnet-factors"):
        x, y = orthogonal_data(np.ones(len(given.r)), given.r)
        factors, j = given.gamma / given.gamma.mean(), int(given.j) - 1
        # Dividing a column by its factor weights its penalty; the rest are orthogonal to x_j.
        penalized = factors > 0
        x[:, penalized] /= factors[penalized]
        assert factors[j] == close(keys.factor)
        assert fit(x, y, given.lam).coef_[j] / factors[j] == close(keys.beta)
        assert keys.lam_equivalent * given.gamma == close(given.lam * factors)


# What glmnet 4.1-6 and scikit-learn 1.9 gave at λ = 1 for x₁ = (−1, −1, 1, 1), x₂ = (−1, 1, −1, 1)
# and y = (−7, 1, −1, 7), whose cross-products are 3 and 4. glmnet divides the ridge term by
# s_y = 5, so its mix of 1/2 puts 1/2 on |β| and 1/10 on β²/2: our λ = 3/5 and α = 5/6.
@pytest.mark.parametrize(
    ("lam", "alpha", "coefficients"),
    [
        pytest.param("1", "1", ("2", "3"), id="both lassos"),
        pytest.param("1/5", "0", ("5/2", "10/3"), id="glmnet ridge"),
        pytest.param("1/4", "0", ("12/5", "16/5"), id="scikit-learn ridge"),
        pytest.param("3/5", "5/6", ("25/11", "35/11"), id="glmnet elastic net"),
        pytest.param("1", "1/2", ("5/3", "7/3"), id="scikit-learn elastic net"),
    ],
)
def test_other_tools_fits_come_out_exactly(lam, alpha, coefficients):
    for r, coefficient in zip((3, 4), coefficients, strict=True):
        problem = quizwright.show("elastic-net", {"q": 1, "r": r, "lam": lam, "alpha": alpha})
        assert problem.parts[1].answer == Fraction(coefficient)


@pytest.mark.parametrize("j", [1, 2])
def test_glmnet_s_fit_with_factors_comes_out_exactly(j):
    problem = quizwright.show("glmnet-factors", {"r": "3,4", "gamma": "1,3", "lam": 1, "j": j})
    assert problem.parts[1].answer == Fraction(5, 2)


@pytest.mark.parametrize("name", NAMES)
def test_the_certificate_rejects_wrong_keys(name):
    assert_certificate_rejects_wrong_keys(name)


@pytest.mark.parametrize(
    ("name", "pins", "message"),
    [
        ("orthonormal-design", {"xty": "1,2", "lam": 1, "j": 3}, "j must be at most 2"),
        ("ridge-from-data", {"x1": "1,2,3", "y": "1,2", "lam": 1}, "same length"),
        ("ridge-from-data", {"x1": "2,2", "y": "1,2", "lam": 0}, "no unique fit"),
        ("ridge-from-data", {"x1": "1,2", "x2": "2,4", "y": "1,2", "lam": 0}, "no unique fit"),
        ("degrees-of-freedom", {"values": "3,0"}, "values must be greater than 0"),
        ("elastic-net", {"alpha": "1.5"}, "alpha must be from 0 to 1"),
        ("duplicate-predictors", {"lam": 0}, "lam must be greater than 0"),
        ("largest-lambda", {"q": "1,1", "r": "1,-1"}, "enter together"),
        ("largest-lambda", {"q": "1,1", "r": "1,2", "k": 2}, "more than k = 2 entries"),
        ("glmnet-factors", {"r": "1,2", "gamma": "0,0", "lam": 1}, "an entry greater than 0"),
        ("glmnet-factors", {"r": "1", "gamma": "1", "lam": 1}, "refuses a single predictor"),
    ],
)
def test_bad_pins_are_refused(name, pins, message):
    with pytest.raises(InputError, match=message):
        quizwright.show(name, pins, seed=1)
