"""The scaling templates' keys, against scikit-learn fitted to data with the drawn moments."""

import numpy as np
import pytest
from sklearn.linear_model import Lasso, LinearRegression
from sklearn.pipeline import make_pipeline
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
    *("rescale", "effective-penalty", "standardize", "penalty-factor"),
    *("back-transform", "sample-sd", "holdout-scaling"),
)
SMALL_UNITS_IN_A_LARGE = {
    "value": 1000,
    "deductible": 100,
    "tenure": 12,
    "age": 10,
    "delay": 7,
    "area": 1000,
}


def test_rescale():
    outcomes = {(1, 1): "kept", (1, 0): "lost", (0, 1): "gained", (0, 0): "never"}
    for given, keys in variants("rescale", 44):
        x, y = orthogonal_data(given.q, given.r)
        before, after = fit(x, y, given.lam), fit(given.c * x, y, given.lam)
        assert before.coef_ == close([keys.beta])
        assert after.coef_ == close([keys.beta_scaled])
        assert after.predict(given.c * x) == close(keys.beta_equivalent * x[:, 0])
        assert keys.selection == outcomes[len(selected(before)), len(selected(after))]


def test_effective_penalty():
    for given, keys in variants("effective-penalty"):
        # These data make the candidate the lasso's own fit at the effective rate.
        q = given.s**2
        x, y = orthogonal_data(q, q * given.beta + np.sign(given.beta) * keys.lam_effective)
        ratio = SMALL_UNITS_IN_A_LARGE[given.setting]
        converted = {"larger-unit": x / ratio, "smaller-unit": x * ratio}
        new = converted.get(given.change, StandardScaler().fit_transform(x))
        model = fit(new, y, given.lam)
        assert model.coef_ == close([keys.beta_new])
        assert model.predict(new) == close(given.beta * x[:, 0])
        assert given.lam * abs(model.coef_[0]) == close(keys.penalty_new)
        shrunk_more = abs(given.beta) < abs(fit(x, y, given.lam).coef_[0])
        assert keys.shrinkage == ("stronger" if shrunk_more else "weaker")


def test_standardize():
    for given, keys in variants("standardize"):
        x, y = orthogonal_data(given.q, given.r)
        z = StandardScaler().fit_transform(x)
        model = fit(z, y, given.lam)
        assert fit(x, y, given.lam).coef_ == close(numbered(keys, "raw"))
        assert model.coef_ == close(numbered(keys, "theta"))
        assert model.predict(z) == close(x @ numbered(keys, "back"))
        assert keys.selected == ("-".join(f"x{j}" for j in selected(model)) or "none")


def test_penalty_factor():
    for given, keys in variants("penalty-factor", 40):
        x, y = orthogonal_data(given.q, given.r)
        new, weight = given.c * x, given.lam * given.gamma
        original, restored = fit(x, y, weight), fit(new, y, given.lam * keys.gamma_new)
        assert original.coef_ == close([keys.beta])
        assert fit(new, y, weight).coef_ == close([keys.beta_same_factor])
        assert restored.coef_ == close([keys.beta_new_factor])
        assert restored.predict(new) == close(original.predict(x))


def trained_pipeline(theta, y_mean, means, sds):
    """A scaler and a lasso, trained on data for which the lasso's coefficients are theta."""
    z, y = orthogonal_data(np.ones(len(theta)), theta + np.sign(theta))
    x = means + sds * z
    pipeline = make_pipeline(StandardScaler(), Lasso(alpha=1)).fit(x, y + y_mean)
    assert pipeline[-1].coef_ == close(theta)
    return pipeline, x


def test_back_transform():
    for given, keys in variants("back-transform"):
        pipeline, x = trained_pipeline(given.theta, given.y_mean, given.means, given.sds)
        original = LinearRegression().fit(x, pipeline.predict(x))
        assert original.coef_[given.theta != 0] == close(numbered(keys, "slope"))
        assert original.intercept_ == close(keys.intercept)


def test_holdout_scaling():
    for given, keys in variants("holdout-scaling"):
        pipeline, _ = trained_pipeline(
            given.theta, given.y_mean, given.train_means, given.train_sds
        )
        assert pipeline[0].transform([given.x])[0] == close(numbered(keys, "z"))
        assert pipeline.predict([given.x]) == close([keys.prediction])


def test_sample_sd():
    for given, keys in variants("sample-sd"):
        n = int(given.n)
        x, y = orthogonal_data(given.s**2 * (n - 1) / n, given.sxy / n, n)
        assert (x.std(ddof=1), y @ x[:, 0]) == close((given.s, given.sxy))
        z = x / x.std(ddof=1)
        model = fit(z, y, given.lam)
        assert np.mean(z**2) == close(keys.moment)
        assert model.coef_ == close([keys.theta])
        assert model.predict(z) == close(keys.slope * x[:, 0])


def test_an_irrational_scale_gives_an_exact_key():
    problem = quizwright.show("standardize", {"q": "2", "r": "1", "lam": "0.3"})
    assert problem.parts[1].closed_form.sympy == "-3/10 + sqrt(2)/2"


@pytest.mark.parametrize("name", NAMES)
def test_the_certificate_rejects_wrong_keys(name):
    assert_certificate_rejects_wrong_keys(name)


@pytest.mark.parametrize(
    ("name", "pins", "message"),
    [
        ("rescale", {"q": "0"}, "q must be greater than 0"),
        ("rescale", {"lam": "-1"}, "lam must be 0 or more"),
        ("rescale", {"c": "0"}, "c must be other than 0"),
        ("standardize", {"q": "1,4", "r": "1", "lam": "1"}, "same length, not 2 and 1"),
        ("standardize", {"q": "1,1,1,1", "r": "1,1,1,1"}, "from 1 to 3 entries"),
        ("penalty-factor", {"gamma": "-1"}, "gamma must be 0 or more"),
        ("effective-penalty", {"setting": "tenur"}, "Did you mean 'tenure'"),
        ("back-transform", {"theta": "0,0"}, "not all 0|same length"),
        ("back-transform", {"theta": "1", "sds": "1,2"}, "same length"),
        ("sample-sd", {"n": "1"}, "n must be at least 2"),
        ("holdout-scaling", {"x": "40"}, "same length"),
    ],
)
def test_bad_pins_are_refused(name, pins, message):
    with pytest.raises(InputError, match=message):
        quizwright.show(name, pins, seed=1)
