"""The largest usual jobs: the cost of each problem, and the peak memory."""

from collections.abc import Iterator

from measuring import header, measure, quizwright, row
from peer import PICKS
from scaling import BANKS

_VARIANTS, _VERSIONS = 10_000, 1_000


def report() -> Iterator[str]:
    problems = _VARIANTS * len(PICKS.split())
    jobs = {
        f"`export {name}`, {problems:,} problems": (
            f"export {name} --variants {_VARIANTS} --jobs 1 -o bank.{suffix}",
            problems,
        )
        for name, suffix in BANKS.items()
    }
    jobs[f"`quiz`, {_VERSIONS:,} versions"] = f"quiz --versions {_VERSIONS} -o quiz", _VERSIONS
    yield header("Job", "Whole run", "Each, ms")
    for title, (arguments, count) in jobs.items():
        cost = measure(quizwright(f"{arguments} {PICKS} --seed 1"), most_runs=1)
        yield row(title, cost, f"{1000 * cost.seconds / count:.2f}")
