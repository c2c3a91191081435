from fractions import Fraction

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from quizwright.checking.arithmetic import audit, constants_used_as_variables

# A true formula, a false one that differs as little as possible, and how many relations each has.
PAIRS = [
    (r"0.1 + 0.2 = 0.3", r"0.1 + 0.2 = 0.31", 1),
    (r"\frac{0.45 - 0.3}{2} = 0.075", r"\frac{0.45 - 0.3}{2} = 0.3", 1),
    (r"\dfrac12 + \tfrac{1}{3} = 5/6", r"\dfrac12 + \tfrac{1}{3} = 2/5", 1),
    (r"\frac{19}{90} \approx 0.211", r"\frac{19}{90} = 0.211", 1),
    (r"\frac{1}{6} \approx 0.167", r"\frac{1}{6} \approx 0.166", 1),
    (r"-0.125 \approx -0.13", r"-0.125 \approx -0.12", 1),
    (r"0.211 \approx \frac{19}{90}", r"0.212 \approx \frac{19}{90}", 1),
    (r"0.2996 \approx 0.300", r"0.2994 \approx 0.300", 1),
    (r"1{,}234 \approx 1{,}200", r"149 \approx 100", 1),
    (r"(-0.5)^2 = 0.25", r"-0.5^2 = 0.25", 1),
    (r"2^{10} = 1{,}024", r"2^10 = 1{,}024", 1),
    (r"2^{-2} = 0.25", r"2^{-2} = -4", 1),
    (r"\left(\frac{1}{3}\right)^2 = \frac19", r"\left(\frac{1}{3}\right)^2 = \frac16", 1),
    (r"\sqrt{0.25} = 0.5", r"\sqrt{0.25} = 0.05", 1),
    (r"\sqrt2 \approx 1.414", r"\sqrt2 = 1.414", 1),
    (r"\sqrt{8} = 2\sqrt{2}", r"\sqrt{8} = 4\sqrt{2}", 1),
    (r"\sqrt[3]{-8} = -2", r"\sqrt[3]{-8} = 2", 1),
    (r"1.05^{1/12} \approx 1.0041", r"1.05^{1/12} \approx 1.0042", 1),
    (r"|-0.5| + |0.2| = 0.7", r"|-0.5| + |0.2| = -0.3", 1),
    (r"0.6\bigl(|0.2| + \lvert{-0.5}\rvert\bigr) = 0.42", r"0.6\bigl(|0.2| + |-1|\bigr) = 0.4", 1),
    (r"2|3 - |-5|| = 4", r"2|3 - |-5|| = 16", 1),
    (r"\max(0.2 - 0.5, 0) = 0", r"\max(0.2 - 0.5, 0) = -0.3", 1),
    (r"\min\{5,100\} = 5", r"\min\{5,100\} = 100", 1),
    (r"(0.2 - 0.5)_+ = 0", r"(0.2 - 0.5)_{+} = 0.3", 1),
    (r"\operatorname{sign}(-2)\max(1, 0) = -1", r"\operatorname{sign}(-2)\max(1, 0) = 1", 1),
    (r"2(3)(4) = 24", r"2(3)(4) = 234", 1),
    (r"12 \div 2 \cdot 3 = 18", r"12 \div 2 \cdot 3 = 2", 1),
    (r"2\frac{1}{2} = 2.5", r"2\frac{1}{2} = 3", 1),
    (r"\$1{,}250 \times 4\% = \$50", r"\$1{,}250 \times 4\% = \$5{,}000", 1),
    (r"2(1,250) = 2,500", r"2(1,250) = 2,400", 1),
    (r"1,000 + 2\,500 = 3,500", r"1,000 + 2\,500 = 3,501", 1),
    (r"\frac13 \approx 33.3\%", r"\frac13 \approx 33.4\%", 1),
    (r"\frac{1}{400} = 2.5 \times 10^{-3}", r"\frac{1}{390} \approx 2.5 \times 10^{-3}", 1),
    (r"2(0.1, -0.2) = (0.2, -0.4)", r"2(0.1, -0.2) = (0.2, 0.4)", 1),
    (r"(\frac13, 1) \approx (0.33, 1)", r"(\frac13, 1) \approx (0.34, 1)", 1),
    (r"\|(3, -4)\|_1 = 7", r"\|(3, -4)\|_2 = 7", 1),
    (r"\ln 2 \approx 0.693", r"\ln 2 \approx 0.301", 1),
    (r"\log 100 = 2", r"\log 100 = 3", 1),
    (r"\log_2 8 = 3", r"\log_2 8 = 4", 1),
    (r"e^{-0.5} \approx 0.607", r"\exp(-0.5) \approx 0.606", 1),
    (r"\Phi(1.96) \approx 0.975", r"\Phi(1.96) \approx 0.950", 1),
    (r"\pi \times 2^2 \approx 12.57", r"2\pi = 6.28", 1),
    (r"\sin 30^\circ = 0.5", r"\cos 30^\circ = 0.5", 1),
    (r"\binom{5}{2} = \frac{5!}{2!\,3!}", r"\binom{5}{2} = \frac{5!}{3!}", 1),
    (r"\lfloor 2.5 \rfloor = 2", r"\lceil 2.5 \rceil = 2", 1),
    (r"0.3 \le 0.3 < 0.4", r"0.3 < 0.3 < 0.4", 2),
    (r"1 \ne 2", r"1 \neq 1.0", 1),
    (r"0.3 \not> 0.5", r"0.6 \not> 0.5", 1),
    (r"|r| = 0.45 > \lambda = 0.3", r"|r| = 0.25 > \lambda = 0.3", 1),
    (r"0.2 \le \lambda < 0.5", r"0.5 \le \lambda < 0.5", 1),
    (r"1 + 1 = x = \frac{a}{b} = 2", r"1 + 1 = x = \frac{a}{b} = 3", 1),
    (r"a = 1 + 1 = 2, \qquad b = 2 \times 3 = 6.", r"a = 1 + 1 = 2, \qquad b = 2 + 3 = 6.", 2),
    (r"a = 1 + 1 = 2 \text{ and } b = 3", r"a = 1 + 1 = 3 \text{ and } b = 3", 1),
    (r"x = 3 \quad (2 < 3)", r"x = 3 \quad (4 < 3)", 1),
    (r"x = \boxed{1 + 1} = \mathbf{2}", r"x = \boxed{1 + 1} = \mathbf{3}", 1),
    (r"12 \times 5 = 60 \text{ months}", r"12 \times 5 = 50 \text{ months}", 1),
    (r"2\,\mathrm{kg} + 3\,\mathrm{kg} = 5\,\mathrm{kg}", r"2 \times 3\text{kg} = 5\text{kg}", 1),
    (
        r"\begin{aligned} a &= 1 + 2 \\ &= 3, \\ b &= 4 \end{aligned}",
        r"\begin{aligned} a &= 1 + 2 \\ &= 4, \\ b &= 4 \end{aligned}",
        1,
    ),
    (
        r"\begin{aligned} a &= 1 + 2 \\ &\quad - 4 \\ &\quad + 2 = 1 \\ -3 &< 0 \end{aligned}",
        r"\begin{aligned} a &= 1 + 2 \\ &\quad - 4 \\ &\quad + 2 = 5 \\ -3 &< 0 \end{aligned}",
        2,
    ),
    (
        r"\begin{aligned} a &= 1 & b &= 1 + 1 \\[2pt] c &= 3 & d &= 2^2 = 4 \end{aligned}",
        r"\begin{aligned} a &= 1 & b &= 1 + 1 \\[2pt] c &= 3 & d &= 2^2 = 5 \end{aligned}",
        1,
    ),
    (
        r"2\begin{pmatrix} 1 \\ 2 \end{pmatrix} = \begin{pmatrix} 2 \\ 4 \end{pmatrix}",
        r"2\begin{pmatrix} 1 \\ 2 \end{pmatrix} = \begin{pmatrix} 2 \\ 2 \end{pmatrix}",
        1,
    ),
]

NOTHING_TO_TEST = [
    r"\sum_{i=1}^{3} x_i = 6",
    r"P(X > 3) = 0.2",
    r"x = 1 \implies y = 2",
    r"j = 1, 2, \ldots, 5",
    r"\lambda \in [0, 1), \quad \alpha = 0.5",
    r"0.3 < x > 0.5",
    r"x = 0.5 \pm 0.1",
    r"3:4 = 6:8",
    r"1 \text{ mile} = 1.609 \text{ km}",
    r"1{,}500 = 1.5 \text{ thousand}",
    r"6 = 2\,\text{RSS}",
    r"6 = 2 \times \text{RSS}",
    r"2e_1 = 0.5",
    r"e^2 = 0.25",
    r"2\Phi(z) = 1",
    r"f(x) = \begin{cases} 1 & x > 0 \\ 0 & x \le 0 \end{cases}",
    r"\lambda = 0.5: \quad \beta = 0",
    r"\beta_1 = 1 \qquad -\beta_2 = 3",
    r"\begin{pmatrix} 1 & 2 \\ 2 & 1 \end{pmatrix} \beta = b",
]


def kinds(tex):
    return [flaw.kind for flaw in audit(rf"\[ {tex} \]").flaws]


@pytest.mark.parametrize(("true", "false", "count"), PAIRS)
def test_the_true_formula_passes_and_the_false_one_fails(true, false, count):
    assert (kinds(true), audit(rf"\({true}\)").relations) == ([], count)
    assert kinds(false) == ["false arithmetic"]


@pytest.mark.parametrize("tex", NOTHING_TO_TEST)
def test_symbolic_statements_raise_no_alarm(tex):
    assert (kinds(tex), audit(rf"\({tex}\)").relations) == ([], 0)


@pytest.mark.parametrize(
    "tex", [r"3 \bmod 2 = 1", r"1 + = 1", r"(1 + 2 = 3", r"9^{9^{9}} = 1", r"2 \oplus 3 = 5"]
)
def test_what_cannot_be_evaluated_is_reported(tex):
    assert kinds(tex) == ["unchecked arithmetic"]


@pytest.mark.parametrize("tex", [r"x = \frac{1}{0}", r"\sqrt{-1} = 1", r"\ln 0 = 0", "0^{-1} = 0"])
def test_an_undefined_value_is_false(tex):
    assert kinds(tex) == ["false arithmetic"]


def test_computing_from_a_rounded_value_is_noticed():
    assert kinds(r"2\sqrt2 \approx 2 \times 1.414 = 2.828") == ["rounded too soon"]


@pytest.mark.parametrize("tex", ["x = 0.5 = 0.5", r"x = \frac{1}{3} = \frac{1}{3} \approx 0.333"])
def test_a_repeated_value_is_noticed(tex):
    assert kinds(tex) == ["repeated value"]


def test_equal_values_of_two_symbols_are_no_repeat():
    assert kinds(r"|r| = 0.5 = \lambda = 0.5") == []


def test_pi_can_be_a_probability():
    text = r"With \(\pi = 0.3\), \(1 - \pi = 0.7\)."
    assert audit(text, constants_used_as_variables(text)).flaws == ()


def test_a_chain_runs_on_from_one_display_to_the_next():
    assert audit("\\[ x = 1 + 1 \\]\n\n\\[ = 3 \\]").flaws


@pytest.mark.parametrize(
    ("text", "relations", "flaws"),
    [
        ("The total is 3 + 4 = 7.", 1, 0),
        ("The total is 3 × (−4) = 12, so it rises.", 1, 1),
        (r"It costs \$1,200 + \$300 = \$1,600.", 1, 1),
        ("There are n − 1 = 9 of them, and n - 2 + 1 = 9.", 0, 0),
        (r"The code `\(1 = 2\)` is not mathematics.", 0, 0),
    ],
)
def test_sums_in_prose(text, relations, flaws):
    assert (audit(text).relations, len(audit(text).flaws)) == (relations, flaws)


def _unevaluated(operands):
    pair = st.tuples(operands, operands)
    return st.one_of(
        pair.map(lambda p: (rf"\left({p[0][0]} - {p[1][0]}\right)", p[0][1] - p[1][1])),
        pair.map(lambda p: (rf"({p[0][0]} + 2{p[1][0]}^2)", p[0][1] + 2 * p[1][1] ** 2)),
        pair.map(lambda p: (rf"(|{p[0][0]}| \times {p[1][0]})", abs(p[0][1]) * p[1][1])),
        pair.filter(lambda p: p[1][1]).map(
            lambda p: (rf"(\frac{{{p[0][0]}}}{{{p[1][0]}}})", p[0][1] / p[1][1])
        ),
    )


LEAVES = st.fractions(-9, 9, max_denominator=12).map(
    lambda x: (f"({sympy.latex(sympy.Rational(x))})", x)
)


@given(st.recursive(LEAVES, _unevaluated, max_leaves=8))
def test_any_expression_has_the_value_that_it_was_built_to_have(expression):
    tex, value = expression
    for shown, expected in ((value, []), (value + Fraction(1, 10**30), ["false arithmetic"])):
        assert kinds(f"{tex} + 0 = {sympy.latex(sympy.Rational(shown))}") == expected


PIECES = r"1 0 2.5 ( ) { } [ ] | \| ^ _ + - / , = < \approx \frac \sqrt \max \ln \log & \\ ! \% e x"


@given(st.lists(st.sampled_from([*PIECES.split(), r"\begin{aligned}", r"\end{aligned}"])))
def test_no_jumble_of_notation_crashes_the_audit(pieces):
    assert set(kinds(" ".join(pieces))) <= {
        *("false arithmetic", "unchecked arithmetic", "rounded too soon", "repeated value")
    }
