"""Judging a template by all its variants together, with allowance for sampling error."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt

from quizwright.checking.findings import Finding
from quizwright.checking.guessing import ADVISORY, CHANCE, SHARES
from quizwright.checking.tally import Tally
from quizwright.exact import exact_text

HIGHEST_SHARE = 0.3
# A template that is just within a limit is failed about once in a thousand runs.
_STANDARD_ERRORS = 3.1
_LEAST_SIGHTINGS = 20
_LEAST_PROBES = 3


def spread_findings(tally: Tally, least_variants: int) -> Iterator[Finding]:
    yield from _guessable(tally)
    yield from _common_keys(tally)
    yield from _useless_mistakes(tally)
    yield from _unguarded_keys(tally)
    yield from _too_few_variants(tally, least_variants)


def blind_scores(tally: Tally) -> list[tuple[str, float]]:
    """Each strategy with its share of right answers, the best first."""
    return [
        (name, (CHANCE + edge / tally.questions) / SHARES)
        for name, edge in tally.edges.most_common()
    ]


def estimate_variants(seen: Counter[str], allowance: float = 0) -> int:
    """Chao's estimate, which tends to be low, from the variants seen once and twice.

    `allowance` is how many standard errors the repeats may have run high by chance.
    """
    sightings = Counter(seen.values())
    once, twice = sightings[1], sightings[2]
    twice_at_least = max(twice - allowance * sqrt(twice), 0)
    return len(seen) + int(once * (once - 1) / (2 * (twice_at_least + 1)))


def _exceeds_limit(share: float, count: int) -> bool:
    error = sqrt(HIGHEST_SHARE * (1 - HIGHEST_SHARE) / count)
    return share > HIGHEST_SHARE + _STANDARD_ERRORS * error


def _guessable(tally: Tally) -> Iterator[Finding]:
    for name, score in blind_scores(tally):
        if _exceeds_limit(score, tally.questions):
            detail = f"in exam style, '{name}' scores {score:.0%}; the limit is {HIGHEST_SHARE:.0%}"
            yield Finding("guessable", detail, name not in ADVISORY, tally.examples[name])


def _common_keys(tally: Tally) -> Iterator[Finding]:
    totals: Counter[str] = Counter()
    for (part, _), count in tally.keys.items():
        totals[part] += count
    for (part, key), count in tally.keys.items():
        if _exceeds_limit(count / totals[part], totals[part]) and count >= _LEAST_SIGHTINGS:
            detail = (
                f"{exact_text(key)} is the key of '{part}' {count / totals[part]:.0%} of the time; "
                f"keep it under {HIGHEST_SHARE:.0%}, or give the part exam=False"
            )
            yield Finding("common key", detail, False, tally.examples[part, key])


def _useless_mistakes(tally: Tally) -> Iterator[Finding]:
    for name, count in tally.collisions.items():
        if count == tally.mistakes[name] >= _LEAST_SIGHTINGS:
            detail = f"the mistake '{name}' gave the key all {count} times, so it is never offered"
            yield Finding("mistake gives the key", detail, True, tally.examples[name])


def _unguarded_keys(tally: Tally) -> Iterator[Finding]:
    for name, count in tally.probes.items():
        if count >= _LEAST_PROBES and not tally.rejections[name]:
            detail = f"certify accepted a wrong key for '{name}' all {count} times"
            yield Finding("weak certificate", detail, False, tally.examples["probe", name])


def _too_few_variants(tally: Tally, least: int) -> Iterator[Finding]:
    seen = tally.variants
    repeats = seen.total() - len(seen)
    # Without many repeats, the sample is too small to set a ceiling.
    if repeats >= _LEAST_SIGHTINGS and estimate_variants(seen, _STANDARD_ERRORS) < least:
        detail = f"about {estimate_variants(seen):,} are distinct; aim for at least {least:,}"
        yield Finding("few variants", detail, False, "")
