"""The templates on correlated predictors, figures, cross-validation and glmnet's output."""

import re
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.stats import sem
from sklearn.linear_model import Lasso, Ridge, lars_path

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
from quizwright.engine.bank import Library
from quizwright.engine.template import load
from quizwright.engine.variants import draw_variant
from quizwright.errors import InputError
from quizwright.figures.layout import lay_out
from quizwright.plot import Label, Line

WITH_FIGURES = ("constraint-picture", "coefficient-paths", "error-curves", "cv-plot")
TEMPLATES = (*WITH_FIGURES, "cv-table", "correlated-lasso", "coordinate-descent", "glmnet-output")


def gram_of(rho, count):
    gram = np.eye(count)
    for (j, k), value in zip(combinations(range(count), 2), np.atleast_1d(rho), strict=True):
        gram[j, k] = gram[k, j] = value
    return gram


def correlated_data(rho, r):
    root = np.linalg.cholesky(gram_of(rho, len(r)))
    x, y = orthogonal_data(np.ones(len(r)), np.linalg.solve(root, r))
    return x @ root.T, y


def problems(name, count=30):
    """Each variant's inputs and keys, with the problem itself."""
    return zip(variants(name, count), quizwright.generate(name, count, seed=1), strict=True)


def ticked(problem, name):
    part = next(part for part in problem.parts if part.name == name)
    return [option.name for option in part.options if option.correct]


def curves(problem):
    """The plotted points under each name."""
    (plot,) = problem.figures.values()
    lines = {mark.points[0]: mark.points for mark in plot.marks if isinstance(mark, Line)}
    return {mark.text: np.array(lines[mark.at]) for mark in plot.marks if isinstance(mark, Label)}


def numbers_in(text):
    return [float(n) for n in re.findall(r"(?<!\w)-?\d+(?:\.\d+)?", text.replace("−", "-"))]


def text_equivalent(problem):
    return re.search(r"!\[(.*)\]\(figure:", problem.stem)[1]


def test_correlated_lasso_agrees_with_scikit_learn():
    for (given, keys), problem in problems("correlated-lasso", 60):
        x, y = correlated_data(given.rho, given.r)
        model = fit(x, y, given.lam)
        assert numbered(keys, "beta") == close(model.coef_[:2])
        assert ticked(problem, "selected") == [f"x{j}" for j in selected(model)]
        assert (keys.optimal == "yes") == (
            given.proposal == close(fit(x, y, given.other_lam).coef_)
        )


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_a_sweep_is_one_iteration_of_scikit_learn():
    for given, keys in variants("coordinate-descent"):
        model = Lasso(given.lam, max_iter=1, tol=0, warm_start=True)
        model.coef_ = given.start
        assert numbered(keys, "beta") == close(
            model.fit(*correlated_data(given.rho, given.r)).coef_
        )


def test_the_constraint_picture_agrees_with_a_numerical_optimizer():
    for (given, keys), problem in problems("constraint-picture", 40):
        gram, center = gram_of(given.rho, 2), given.least_squares
        edges = np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)])
        limits = {
            "lasso": lambda b, s=keys.budget, edges=edges: s - edges @ b,
            "ridge": lambda b, s=keys.budget: s - b @ b,
        }
        best = minimize(
            lambda b, gram=gram, center=center: (b - center) @ gram @ (b - center),
            [0, 0],
            constraints={"type": "ineq", "fun": limits[keys.which]},
            tol=1e-11,
        )
        tests = {"first-zero": best.x[0], "second-zero": best.x[1], "not-binding": best.fun}
        assert keys.outcome == next((k for k, v in tests.items() if abs(v) < 1e-5), "shrunk")
        if keys.outcome != "not-binding":
            offsets = np.array(problem.figures["contours"].marks[-2].points) - center
            assert ((offsets @ gram) * offsets).sum(1) == pytest.approx(best.fun, rel=1e-4)


def test_the_plotted_paths_are_those_of_scikit_learn():
    for (given, keys), problem in problems("coefficient-paths"):
        x, y = correlated_data(given.rho, gram_of(given.rho, 4) @ given.least_squares)
        for j, points in enumerate(curves(problem).values()):
            for lam, beta in points[1::3]:
                is_lasso = keys.which == "lasso"
                model = fit(x, y, lam) if is_lasso else Ridge(2 * len(y) * lam).fit(x, y)
                assert beta == pytest.approx(model.coef_[j], abs=1e-5)
        if keys.which == "lasso":
            assert keys.first_out == f"x{lars_path(x, y, method='lasso')[1][-1] + 1}"
            assert ticked(problem, "selected") == [f"x{j}" for j in selected(fit(x, y, given.lam))]


@pytest.mark.parametrize("name", ["constraint-picture", "coefficient-paths"])
def test_a_text_equivalent_uses_the_same_words_whatever_the_answer(name):
    texts = map(text_equivalent, quizwright.generate(name, 40, seed=1))
    assert len({frozenset(re.findall(r"[A-Za-z]+", text)) for text in texts}) == 1


def test_the_constraint_picture_can_be_worked_from_its_text_equivalent():
    for (given, keys), problem in problems("constraint-picture", 100):
        text = text_equivalent(problem)
        reach, _, x, y, *_, level = numbers_in(text)
        power = 1 if x + y == close(reach) else 2
        assert [keys.which, keys.budget] == [("lasso", "ridge")[power - 1], close(reach**power)]
        sign, size = re.search(r"u² (.) ([\d.]*)uv", text).groups()
        corners = reach * np.array([(0, 1), (0, -1), (1, 0), (-1, 0)])
        u, v = (corners - given.least_squares).T
        gaps = abs(u * u + (1 if sign == "+" else -1) * float(size or 1) * u * v + v * v - level)
        outcome = ("first-zero", "second-zero")[gaps.argmin() // 2]
        outcome = outcome if gaps.min() < 0.001 else "shrunk"
        is_inside = sum(abs(given.least_squares) ** power) < reach**power
        assert keys.outcome == ("not-binding" if is_inside else outcome)


def test_the_paths_can_be_worked_from_their_text_equivalent():
    for (given, keys), problem in problems("coefficient-paths", 60):
        table = np.reshape(numbers_in(text_equivalent(problem)), (-1, 5))
        gone = [[f"x{j + 1}" for j in np.flatnonzero(row[1:] == 0)] for row in table]
        assert keys.which == ("lasso" if any(gone) else "ridge")
        assert [keys.first_out] == next(filter(None, gone), ["none"])
        (marked,) = table[np.isclose(table[:, 0], given.lam), 1:]
        assert ticked(problem, "selected") == [f"x{j + 1}" for j in np.flatnonzero(marked)]


def test_the_error_curves_are_what_a_simulation_gives():
    inputs = {"axis": "penalty", "curves": "test,training,variance,bias,irreducible"}
    inputs |= {"find": "test", "name": "bias", "noise": 4, "signal": "0.8", "load": "0.4"}
    plotted = curves(quizwright.show("error-curves", inputs))
    x, _ = orthogonal_data(np.ones(20), np.zeros(20), n=50)
    truth = x @ np.full((20, 1), 0.4)
    y, fresh = truth + 2 * np.random.default_rng(0).normal(size=(2, 50, 4000))
    for place, kept in ((0, 1), (8, 0.6), (18, 0.1)):
        fitted = Ridge(50 * (1 / kept - 1), fit_intercept=False).fit(x, y).predict(x)
        mean = fitted.mean(1, keepdims=True)
        errors = fresh - fitted, y - fitted, fitted - mean, mean - truth, y - truth
        heights = [plotted[letter][place, 1] for letter in "VWXYZ"]
        assert heights == pytest.approx([np.mean(error**2) for error in errors], abs=0.06)


def test_the_table_agrees_with_scipy():
    for given, keys in variants("cv-table"):
        means = given.errors.mean(1)
        error = sem(given.errors[means.argmin()])
        assert [keys.cv_error, keys.se] == close([means.min(), error])
        assert keys.best == f"row-{means.argmin() + 1}"
        assert keys.one_se == f"row-{np.flatnonzero(means <= means.min() + error)[-1] + 1}"


def test_the_cv_keys_can_be_measured_on_the_drawn_figure():
    for problem in quizwright.generate("cv-plot", 30, seed=1):
        drawing = lay_out(problem.figures["cv"])
        *_, bars, dots = drawing.shapes
        heights = np.array([-run[0][1] for run in dots.runs])
        limit = max(-y for _, y in bars.runs[heights.argmin() - len(heights)])
        assert min(np.diff(np.sort(heights))[0], *abs(heights - limit)[heights.argmin() :]) > 5.5
        chosen = np.flatnonzero(heights < limit)[-1]
        words = sorted(drawing.texts, key=lambda text: text.y)
        count, lam = (t.text for t in words[1:-1] if abs(t.x - dots.runs[chosen][0][0]) < 0.1)
        assert problem.parts[1].short_answer.endswith(rf"= {lam}\)")
        assert problem.parts[2].short_answer.endswith(f") {count}")


@pytest.mark.parametrize("name", ["coefficient-paths", "error-curves"])
def test_each_name_stands_level_with_its_own_curve(name):
    for problem in quizwright.generate(name, 20, seed=1):
        drawing = lay_out(*problem.figures.values())
        names = drawing.texts[-len(curves(problem)) :]
        for text, shape in zip(names, drawing.shapes[-len(names) :], strict=True):
            assert text.y == pytest.approx(shape.runs[0][0][1], abs=0.1)


def test_the_listing_gives_the_prediction():
    for (given, keys), problem in problems("glmnet-output"):
        call = next(line for line in problem.stem.splitlines() if line.startswith("> s <-"))
        s = numbers_in(call)
        column = np.argmin(s) if "smallest" in problem.parts[1].prompt else np.argmax(s)
        rows = problem.stem.split("```")[1].splitlines()[-5:]
        cells = [row.split()[1 + column] for row in rows]
        beta = [0 if cell == "." else float(cell) for cell in cells]
        assert keys.prediction == close(np.dot(beta, [1, *given.record]))


@pytest.mark.parametrize("name", TEMPLATES)
def test_the_certificate_rejects_wrong_keys(name):
    assert_certificate_rejects_wrong_keys(name)


@pytest.mark.parametrize(
    ("name", "part", "options"),
    [
        ("correlated-lasso", "selected", "x1 x2 none"),
        ("coefficient-paths", "selected", "x1 x2 x3 x4"),
        ("glmnet-output", "selected", "row-1 row-2 row-3 row-4"),
        ("glmnet-output", "alpha", "ridge mixed lasso"),
    ],
)
def test_the_certificate_rejects_one_tick_too_many_or_too_few(name, part, options):
    template = load(Library().entry(name))
    for number in range(len(template.deck)):
        variant = draw_variant(template, number, {})
        keys = variant.answers.keys
        for option in options.split():
            spoiled = SimpleNamespace(**keys | {part: keys[part] ^ {option}})
            assert not template.certify(variant.given, spoiled)


@pytest.mark.parametrize(
    ("name", "pins", "message"),
    [
        ("correlated-lasso", "r=1,2 rho=1 lam=1", "No data has these correlations"),
        ("correlated-lasso", "r=1,2,3 rho=0.5 lam=1", "need 3 correlations"),
        ("coordinate-descent", "r=1,2 rho=0.5 lam=1 start=0", "as many entries"),
        ("cv-table", "lam=1,2 errors=1,3;2,2", "tie"),
        ("cv-table", "lam=2,1 errors=1,3;2,3", "must increase"),
        ("cv-table", "lam=1,2 errors=1,3;2", "same 2 to 10 folds"),
        (
            "cv-plot",
            "lam=1,2,4,8,16 means=6,5,5.99,7,8 errors=1,1,1,1,1 sizes=5,4,3,2,1",
            "too close",
        ),
        ("constraint-picture", "method=lasso reach=1 least_squares=2,1.05 rho=0", "too close"),
        ("constraint-picture", "method=ridge reach=1 least_squares=2,0.1 rho=0", "too close"),
        (
            "coefficient-paths",
            "method=lasso least_squares=0.3,-0.31,0.8,1.2 rho=0,0,0,0,0,0 lam=0.5",
            "too hard to read",
        ),
        ("error-curves", "load=0.5", "too hard to tell apart"),
        ("glmnet-output", "lam=0.3,0.05", "2 rising values"),
        ("glmnet-output", "at_min=1,2 at_1se=1,2 record=1", "5 entries"),
    ],
)
def test_bad_pins_are_explained(name, pins, message):
    with pytest.raises(InputError, match=message):
        quizwright.show(name, dict(pin.split("=") for pin in pins.split()), seed=1)
