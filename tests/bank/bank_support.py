"""Seeded variants, and data built to have their moments, for testing the bank's keys."""

from fractions import Fraction
from types import SimpleNamespace

import numpy as np
from pytest import approx
from sklearn.linear_model import ElasticNet, LinearRegression
from sympy import Rational

import quizwright
from quizwright.engine.bank import Library
from quizwright.engine.problems import make_problem
from quizwright.engine.template import load
from quizwright.engine.variants import draw_variant
from quizwright.model import NumberPart


def variants(name, count=30):
    """The inputs and keys of seeded problems, with every number as a float."""
    for problem in quizwright.generate(name, count, seed=1):
        given = {name: _plain(value) for name, value in problem.inputs.items()}
        keys = {part.name: _key(part) for part in problem.parts}
        yield SimpleNamespace(**given), SimpleNamespace(**keys)


def numbered(keys, prefix):
    """The keys named prefix_1, prefix_2 and so on."""
    return [key for name, key in vars(keys).items() if name.startswith(f"{prefix}_")]


def close(expected):
    return approx(expected, rel=1e-7, abs=1e-8)


def orthogonal_data(q, r, n=24):
    """Centered, orthogonal columns and a noisy response that have exactly these moments."""
    q, r = np.atleast_1d(q), np.atleast_1d(r)
    noise = np.random.default_rng(0).normal(size=(n, len(q) + 1))
    basis = np.linalg.qr(noise - noise.mean(axis=0))[0] * np.sqrt(n)
    x = basis[:, 1:] * np.sqrt(q)
    return x, x @ (r / q) + basis[:, 0]


def fit(x, y, lam, mix=1):
    """scikit-learn's lasso, or its elastic net with the lasso's share `mix`."""
    model = ElasticNet(alpha=lam, l1_ratio=mix, tol=1e-13, max_iter=10**5)
    return (model if lam else LinearRegression()).fit(x, y)


def selected(model):
    return [j for j, beta in enumerate(model.coef_, 1) if abs(beta) > 1e-9]


def assert_certificate_rejects_wrong_keys(name):
    """In every case, spoil one key at a time: nudge a number, or pick each other option."""
    template = load(Library().entry(name))
    for case in template.entry.about.cases:
        variant = draw_variant(template, template.deck.index(case), {})
        keys = variant.answers.keys
        assert template.certify(variant.given, SimpleNamespace(**keys))
        for part in make_problem(variant, "steps").parts:
            for wrong in _wrong_keys(part, keys[part.name]):
                spoiled = SimpleNamespace(**keys | {part.name: wrong})
                assert not template.certify(variant.given, spoiled), (case, part.name, wrong)


def _wrong_keys(part, key):
    if isinstance(part, NumberPart):
        nudged = [key + Rational(step, 1000) for step in (-1, 1)]
        return nudged + [Rational(mistake.value) for mistake in part.mistakes]
    return [option.name for option in part.options if not option.correct]


def _key(part):
    if isinstance(part, NumberPart):
        return float(part.answer)
    return part.options[part.correct[0]].name


def _plain(value):
    if isinstance(value, list):
        return np.array([_plain(item) for item in value])
    if value[0].isalpha():
        return {"true": True, "false": False}.get(value, value)
    return float(Fraction(value))
