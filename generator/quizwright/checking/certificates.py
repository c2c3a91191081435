"""Whether a template's certificate would notice a wrong key."""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

from quizwright.engine.variants import Variant
from quizwright.model import ChoicePart, NumberPart, Part, Problem


def probe_certificate(variant: Variant, problem: Problem) -> Iterator[tuple[str, bool]]:
    """Each part's name, and whether the certificate rejects a wrong key for that part alone."""
    keys = variant.answers.keys
    for part in problem.parts:
        if variant.template.certify and (wrong_keys := _wrong_keys(part, keys[part.name])):
            yield part.name, any(_rejects(variant, keys | {part.name: key}) for key in wrong_keys)


def _wrong_keys(part: Part, key: Any) -> list[object]:
    if isinstance(part, NumberPart):
        return [key + 1]
    if not isinstance(part, ChoicePart):
        return []
    if part.multiple:
        return [key ^ {option.name} for option in part.options]
    return [option.name for option in part.options if not option.correct]


def _rejects(variant: Variant, keys: dict[str, Any]) -> bool:
    assert variant.template.certify
    try:
        return not variant.template.certify(variant.given, SimpleNamespace(**keys))
    # A certificate that raises stops a run just as one that says no does.
    except Exception:
        return True
