import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.linear_model import ElasticNet, Ridge, lars_path
from sympy import Matrix, Rational

from quizwright.authoring import exact, exacts
from quizwright.errors import InputError
from quizwright.regression.certificate import Sample
from quizwright.regression.moments import Moments, correlation_matrix, times
from quizwright.regression.solver import Knot, LassoPath, elastic_net, lasso_path

TENTHS = st.integers(1, 30).map(lambda n: Rational(n, 10))


@st.composite
def samples(draw, largest=4):
    """Small whole numbers, among which ties are common."""
    count = draw(st.integers(1, 4))
    row = st.lists(st.integers(-largest, largest), min_size=count + 1, max_size=count + 1)
    data = Matrix(draw(st.lists(row, min_size=count + 1, max_size=count + 3)))
    x, y = data[:, :-1], data[:, -1]
    assume(np.linalg.matrix_rank(np.array(x, float)) == count)
    moments = Moments((x.T * x / x.rows).tolist(), list(x.T * y / x.rows))
    return Sample(x.tolist(), list(y)), moments


def floats(values):
    return np.array(values, float)


@given(samples(), TENTHS, st.sampled_from(exacts("0.25 0.5 1")))
def test_elastic_net_agrees_with_scikit_learn(data, a, mix):
    sample, moments = data
    theirs = ElasticNet(
        float(a), l1_ratio=float(mix), fit_intercept=False, tol=1e-12, max_iter=10**6
    )
    assume(any(sample.y))
    theirs.fit(floats(sample.rows), floats(sample.y))
    ours = elastic_net(moments, a * mix, a * (1 - mix))
    assert floats(ours) == pytest.approx(theirs.coef_, abs=1e-6)


@given(samples(), TENTHS)
def test_ridge_agrees_with_scikit_learn(data, a):
    sample, moments = data
    theirs = Ridge(float(a), fit_intercept=False).fit(floats(sample.rows), floats(sample.y))
    assert floats(elastic_net(moments, 0, a / len(sample.y))) == pytest.approx(theirs.coef_)


@given(samples(largest=2), st.data())
def test_any_weights_meet_the_conditions_on_the_data(data, more):
    sample, moments = data
    count, n = len(moments.cross), len(sample.y)
    weights = st.lists(st.sampled_from(exacts("0 0.2 0.5 1")), min_size=count, max_size=count)
    lasso, ridge = more.draw(weights), more.draw(weights)
    beta = elastic_net(moments, lasso, ridge)
    assert sample.is_minimum(beta, [2 * n * w for w in lasso], [n * w for w in ridge])
    assert moments.is_minimum(beta, lasso, ridge)
    assert not moments.is_minimum((beta[0] + exact("0.001"), *beta[1:]), lasso, ridge)


@given(samples(largest=1) | samples(), TENTHS)
def test_the_path_is_optimal_even_with_ties(data, lam):
    _, moments = data
    path = lasso_path(moments)
    assert path.is_optimal(moments)
    assert path.at(lam / 4) == elastic_net(moments, lam / 4)


def test_knots_agree_with_scikit_learn_where_coefficients_leave_and_return():
    returns = 0
    for seed in range(40):
        rng = np.random.default_rng(seed)
        x = rng.integers(-20, 20, (7, 4)) + rng.integers(-40, 40, (7, 1))
        y = rng.integers(-50, 50, 7)
        knots = lasso_path(Moments((Matrix(x.T @ x) / 7).tolist(), list(Matrix(x.T @ y) / 7))).knots
        lams, _, betas = lars_path(floats(x), floats(y), method="lasso")
        assert floats([knot.lam for knot in knots]) == pytest.approx(lams[::-1], abs=1e-8)
        assert floats([knot.beta for knot in knots]) == pytest.approx(betas.T[::-1], abs=1e-8)
        returns += len(knots) > 5
    assert returns >= 5


def test_a_path_that_skips_a_knot_or_stops_short_is_not_optimal():
    gram = correlation_matrix(2, exacts("0.5"))
    moments = Moments(gram, times(gram, exacts("1 0.4")))
    knots = lasso_path(moments).knots
    assert knots[1] == Knot(exact("0.6"), exacts("0.6 0"))
    for broken in (knots[::2], knots[1:], knots[:-1]):
        assert not LassoPath(broken).is_optimal(moments)


@pytest.mark.parametrize("correlations", ["1 0 0", "1.2 0 0", "0.9 0.9 -0.9", "-0.5 -0.5 -0.5"])
def test_impossible_correlations_are_refused(correlations):
    with pytest.raises(InputError, match="No data has these correlations"):
        correlation_matrix(3, exacts(correlations))


def test_duplicate_predictors_need_a_ridge_penalty():
    twins = Moments([exacts("1 1")] * 2, exacts("3 3"))
    assert elastic_net(twins, 0, 1) == (1, 1)
    with pytest.raises(InputError):
        elastic_net(twins, 1)
