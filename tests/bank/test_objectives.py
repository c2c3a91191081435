"""The templates on penalties, objectives and the one-predictor lasso, against outside routes."""

import numpy as np
import pytest
from numpy.linalg import norm
from scipy import optimize, stats
from sklearn.linear_model import Lasso, Ridge

import quizwright
from bank.bank_support import (
    assert_certificate_rejects_wrong_keys,
    close,
    fit,
    orthogonal_data,
    selected,
    variants,
)
from quizwright.errors import InputError


def loss_weight(convention, n):
    return {"rss": 1, "half": 0.5, "mean": 1 / n, "half-mean": 0.5 / n}[convention]


def minimize(function):
    bounded = optimize.minimize_scalar(function, bounds=(-50, 50), options={"xatol": 1e-10})
    return pytest.approx(bounded.x, abs=1e-5)


def test_soft_threshold_is_what_scikit_learn_fits():
    for given, keys in variants("soft-threshold", 60):
        model = fit(*orthogonal_data(given.q, given.r), given.lam)
        assert keys.beta == close(model.coef_[0])
        assert (keys.selected == "yes") == bool(selected(model))


def test_penalties_are_norms():
    for given, keys in variants("penalty"):
        assert keys.lasso == close(given.lam * norm(given.beta, 1))
        assert keys.ridge == close(given.lam * norm(given.beta) ** 2)


def test_the_gap_is_between_the_two_penalties():
    for given, keys in variants("penalty-gap"):
        lead = given.lam * (norm([given.beta], 1) - norm([given.beta]) ** 2)
        assert keys.gap == close(abs(lead))
        assert keys.larger == ("equal", "lasso", "ridge")[int(np.sign(lead))]


def test_the_objective_follows_its_convention():
    for given, keys in variants("objective"):
        charged = [given.intercept * given.intercept_penalized, *given.beta]
        loss = given.rss * loss_weight(given.convention, given.n)
        assert keys.objective == close(loss + given.lam * norm(charged, 1))


def test_candidates_are_ranked_by_their_objectives():
    for given, keys in variants("compare-candidates"):
        rss, beta = np.array([given.rss_a, given.rss_b]), np.array([given.beta_a, given.beta_b])
        lasso, ridge = (rss + given.lam * norm(beta, p, axis=1) ** p for p in (1, 2))
        assert [keys.lasso_a, keys.lasso_b, keys.ridge_a, keys.ridge_b] == close([*lasso, *ridge])
        is_tie = np.isclose(*lasso) or np.isclose(*ridge)
        ranking = "-".join("ab"[scores.argmin()] for scores in (lasso, ridge))
        assert keys.winners == ("tie" if is_tie else ranking)


def test_exam_style_asks_which_candidate_wins():
    problems = quizwright.generate("compare-candidates", 20, seed=1, style="exam")
    assert {problem.parts[0].name for problem in problems} == {"winners"}


@pytest.mark.parametrize(("step", "is_warned"), [("0.1", False), ("0.5", True)])
def test_the_kink_locates_the_minimum_and_warns_of_a_step_past_it(step, is_warned):
    # For β ≥ 0 the objective is 2β² − β + 4: least at 0.25, and back up to 4 at 0.5.
    problem = quizwright.show("kink-at-zero", {"x": "1,1", "y": "2,0", "lam": 3, "step": step})
    minimum = next(step.text for step in problem.steps if step.label == "Minimum")
    assert r"\beta = 0.25" in minimum
    assert ("overshoots" in minimum) == is_warned


def test_the_kink_matches_numerical_slopes_and_scikit_learn():
    for given, keys in variants("kink-at-zero", 44):
        x, y, lam, step = given.x, given.y, given.lam, given.step
        points = np.array([0, step, -step, 1e-7, -1e-7])
        f = norm(y - np.outer(points, x), axis=1) ** 2 + lam * abs(points)
        assert [keys.at_zero, keys.at_plus, keys.at_minus] == close(f[:3])
        slopes = (f[3:] - f[0]) / points[3:]
        assert [keys.right_slope, keys.left_slope] == pytest.approx(slopes, abs=1e-4)
        model = Lasso(lam / (2 * len(x)), fit_intercept=False).fit(x[:, None], y)
        assert (keys.minimum_at_zero == "no") == bool(selected(model))


def test_a_converted_lambda_gives_the_same_fit():
    for given, keys in variants("convert-lambda"):
        x, y = orthogonal_data(2, 1.5, int(given.n))
        weight = loss_weight(given.target, given.n)
        before = fit(x, y, given.lam / (2 * given.n * loss_weight(given.source, given.n)))
        assert selected(before)
        assert before.coef_[0] == minimize(
            lambda b, x=x, y=y, w=weight, lam=keys.lam_new: (
                w * norm(y - x[:, 0] * b) ** 2 + lam * abs(b)
            )
        )


def test_the_bayesian_lambda_gives_the_posterior_mode():
    for given, keys in variants("bayesian-lambda", 16):
        x, y = orthogonal_data(2, 12, int(given.n))
        prior = {"laplace": stats.laplace, "normal": stats.norm}[given.prior](scale=given.scale)
        errors = stats.norm(scale=np.sqrt(given.variance))
        on_rss = keys.lam / loss_weight(given.convention, given.n)
        model = Lasso(on_rss / (2 * given.n)) if keys.method == "lasso" else Ridge(on_rss)
        assert model.fit(x, y).coef_[0] == minimize(
            lambda b, x=x, y=y, prior=prior, errors=errors: (
                -errors.logpdf(y - x[:, 0] * b).sum() - prior.logpdf(b)
            )
        )


def test_the_budget_picks_the_best_allowed_cell_and_the_printed_range_holds():
    problems = quizwright.generate("budget-grid", 30, seed=1)
    for problem, (given, keys) in zip(problems, variants("budget-grid", 30), strict=True):
        grid = np.stack(np.meshgrid(given.beta_1, given.beta_2, indexing="ij"), axis=-1)
        power = 1 if given.method == "lasso" else 2
        allowed = norm(grid, power, axis=-1) ** power <= given.budget + 1e-9
        row, column = divmod(np.where(allowed, given.rss, np.inf).argmin(), len(given.beta_2))
        assert keys.best == f"{row + 1}-{column + 1}"
        prediction = given.intercept + grid[row, column] @ given.x + 1e-9
        words = problem.parts[1].short_answer.lower().split()
        bounds = {
            words[i]: float(words[i + 1]) for i, w in enumerate(words) if w in ("least", "than")
        }
        assert bounds.get("least", -np.inf) <= prediction < bounds.get("than", np.inf)


@pytest.mark.parametrize(
    "name", ["soft-threshold", "kink-at-zero", "convert-lambda", "bayesian-lambda", "budget-grid"]
)
def test_certificates_reject_wrong_keys(name):
    assert_certificate_rejects_wrong_keys(name)


GRID = "beta_1=0,1 beta_2=0,1 method=lasso"


@pytest.mark.parametrize(
    ("name", "pins", "message"),
    [
        ("soft-threshold", "q=0", "q must be greater than 0"),
        ("penalty", "lam=-1", "lam must be 0 or more"),
        ("objective", "convention=average", "convention cannot be 'average'"),
        ("objective", "intercept=0 intercept_penalized=true", "needs an intercept"),
        ("compare-candidates", "beta_a=1,2 beta_b=1", "same length"),
        ("kink-at-zero", "x=1,2 y=1", "same length"),
        ("kink-at-zero", "x=0,0 y=1,2", "other than 0"),
        ("convert-lambda", "n=2 source=half target=mean", "same loss"),
        ("bayesian-lambda", "scale=0", "scale must be greater than 0"),
        ("budget-grid", f"{GRID} budget=1 rss=9,5;5,1", "two cells tie"),
        ("budget-grid", f"{GRID} budget=1 rss=9,5,4,1", "a row for each beta_1"),
        ("budget-grid", "beta_1=1,2 beta_2=1,2 rss=4,3;2,1 budget=1", "within the budget"),
    ],
)
def test_bad_pins_are_explained(name, pins, message):
    with pytest.raises(InputError, match=message):
        quizwright.show(name, dict(pin.split("=") for pin in pins.split()), seed=1)
