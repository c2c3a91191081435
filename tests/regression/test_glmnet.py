import subprocess

import numpy as np
import pytest

from quizwright.authoring import exact, exacts
from quizwright.regression.glmnet import Summary, as_listed, fit, listing
from quizwright.regression.moments import Moments, correlation_matrix
from support import program

# x₁ = (−1, −1, 1, 1), x₂ = (−1, 1, −1, 1) and y = (−7, 1, −1, 7).
SQUARE = Summary(
    Moments(correlation_matrix(2, exacts("0")), exacts("3 4")),
    *(exacts("0 0"), exacts("1 1"), exact(0), exact(5)),
)
CORRELATED = Summary(
    Moments(correlation_matrix(3, exacts("0.5 -0.2 0.3")), exacts("0.9 0.3 -0.6")),
    *(exacts("40 6 2"), exacts("10 4 0.5"), exact(8), exact(2)),
)


@pytest.mark.parametrize(
    ("alpha", "factors", "slopes"),
    [("1", "", "2 3"), ("0", "", "5/2 10/3"), ("1/2", "", "25/11 35/11"), ("1", "1 3", "5/2 5/2")],
)
def test_values_that_glmnet_gave(alpha, factors, slopes):
    assert fit(SQUARE, exact(1), exact(alpha), factors=exacts(factors)) == (0, *exacts(slopes))


def data_with(summary, n=30):
    """Rows of x and y that have exactly the summary's moments."""
    gram, cross = (np.array(part, float) for part in summary.standardized)
    cross = cross / float(summary.y_sd)
    correlations = np.block([[gram, cross[:, None]], [cross, 1]])
    noise = np.random.default_rng(0).normal(size=(n, len(correlations)))
    scores = np.linalg.qr(noise - noise.mean(0))[0] * n**0.5 @ np.linalg.cholesky(correlations).T
    sds, means = [*summary.sds, summary.y_sd], [*summary.means, summary.y_mean]
    return scores * np.array(sds, float) + np.array(means, float)


@pytest.fixture
def glmnet(tmp_path):
    """Runs R code that has glmnet, and CORRELATED's data as x and y."""
    command = [program("Rscript"), "-e"]
    if subprocess.run([*command, "find.package('glmnet')"], capture_output=True).returncode:
        pytest.skip("R's glmnet is not installed")
    np.savetxt(tmp_path / "data.txt", data_with(CORRELATED))
    start = """suppressMessages(library(glmnet)); d <- as.matrix(read.table("data.txt"))
    x <- d[, 1:3]; y <- d[, 4]; colnames(x) <- c("age", "vehicle_years", "km");"""
    return lambda code: subprocess.check_output([*command, start + code], cwd=tmp_path, text=True)


def test_fits_agree_with_glmnet(glmnet):
    calls, ours = [], []
    for alpha in exacts("0 0.3 1"):
        for factors in ("1,1,1", "0,1,3"):
            for standardize in (True, False):
                options = f"penalty.factor=c({factors}), standardize={str(standardize).upper()}"
                call = f"glmnet(x, y, alpha={alpha}, lambda=0.25, thresh=1e-20, {options})"
                calls.append(f"cat(as.vector(coef({call})), '')")
                weights = exacts(factors.replace(",", " "))
                ours += fit(
                    CORRELATED, exact("0.25"), alpha, factors=weights, standardize=standardize
                )
    theirs = list(map(float, glmnet(";".join(calls)).split()))
    assert theirs == pytest.approx(list(map(float, ours)), abs=1e-5)


@pytest.mark.parametrize(
    ("alpha", "lams"),
    [("1", ("0.02", "0.7", "0.31")), ("0.5", ("0.1", "0.7")), ("1", ("0.3", "0.05"))],
)
def test_the_listing_is_what_r_prints(glmnet, alpha, lams):
    printed = glmnet(
        f"""s <- c({", ".join(lams)})
        fit <- glmnet(x, y, alpha = {alpha}, lambda = s, thresh = 1e-20)
        round(coef(fit, s = s), 3)"""
    )
    columns = [as_listed(fit(CORRELATED, exact(lam), exact(alpha))) for lam in lams]
    ours = listing(["age", "vehicle_years", "km"], columns)
    assert ours.splitlines() == [line.rstrip() for line in printed.splitlines()]
    assert " ." in ours
