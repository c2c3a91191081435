import pytest

from quizwright.checking.blemishes import blemishes


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (r"\(2 + -3\)", "two signs in a row"),
        (r"\(x^2 + -3\)", "two signs in a row"),
        (r"\(\beta_1 - -3\)", "two signs in a row"),
        (r"\(\frac{2 \times -3}{4}\)", "two signs in a row"),
        ("It is 2 + −3 here.", "two signs in a row"),
        (r"\(x = -0.00\)", "negative zero"),
        (r"\(\max(-0, 1)\)", "negative zero"),
        ("It is −0.0.", "negative zero"),
        (r"\(y = 1x + 2\)", "a coefficient of 1"),
        (r"\(-1\beta\)", "a coefficient of 1"),
        (r"\(-0.5^2\)", "a negative base without brackets"),
        ("It is 1e-05.", "scientific notation"),
        (r"\(2.5e+10\)", "scientific notation"),
        ("It is 0.30000000000000004.", "a float"),
        ("It is << x.", "unfilled text"),
        ("It is {{ x }}.", "unfilled text"),
        ("The answer is None.", "a Python value"),
        (r"\(x = None\)", "a Python value"),
        ("It keeps ['age', 'zone'].", "a Python value"),
        ("It is Fraction(1, 3).", "a Python value"),
        ("It keeps 1 predictors.", "a plural after 1"),
    ],
)
def test_a_blemish_is_found(text, kind):
    assert [flaw.kind for flaw in blemishes(text)] == [kind]


@pytest.mark.parametrize(
    "text",
    [
        r"\(2 + (-3) - 0.5^2 - 0 = -0.05\)",
        r"\(\frac1n + \frac{1}{n} + x_1 y + S_{1y} + 0.1x + 11x + \|\beta\|_1 \lambda\)",
        r"\(J'(0^+) - J'(0^-) + (x)_+ - 1\)",
        r"\(e^{-1.5^2/2}\) and \(2e^{-10}\) and \(\frac{{a}}{{b}}\)",
        "None of the above. None is selected.",
        "From −0.05 to 0.1, over 2010-0 and lambda.1se, with 11 predictors and 2.1 years.",
        "**Step 1** gives 3. **2** is bold.",
        "```\n(Intercept) 1e-05 -0.000\n```",
    ],
)
def test_honest_text_has_none(text):
    assert blemishes(text) == ()
