"""What has been seen of a template so far. Tallies from separate workers add up."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from quizwright.checking.findings import Finding, Flaw


@dataclass
class Tally:
    relations: int = 0
    questions: int = 0
    variants: Counter[str] = field(default_factory=Counter)
    cases: Counter[str] = field(default_factory=Counter)
    keys: Counter[tuple[str, Fraction]] = field(default_factory=Counter)
    """By part and printed key, for the number parts that exam style asks."""
    mistakes: Counter[str] = field(default_factory=Counter)
    collisions: Counter[str] = field(default_factory=Counter)
    probes: Counter[str] = field(default_factory=Counter)
    """By part: how often the certificate was shown a wrong key."""
    rejections: Counter[str] = field(default_factory=Counter)
    edges: Counter[str] = field(default_factory=Counter)
    """By blind strategy: what it scored beyond chance, in sixtieths of a question."""
    examples: dict[object, str] = field(default_factory=dict)
    """An ID for each thing counted above."""
    findings: dict[str, Finding] = field(default_factory=dict)

    def record(self, flaws: Iterable[Flaw], example: str) -> None:
        """The flaws of one problem. Each kind counts once."""
        firsts = {flaw.kind: flaw for flaw in reversed(list(flaws))}
        self._add_findings(Finding(*flaw, example) for flaw in reversed(firsts.values()))

    def add(self, other: "Tally") -> None:
        self.relations += other.relations
        self.questions += other.questions
        for name, counts in vars(self).items():
            if isinstance(counts, Counter):
                counts.update(getattr(other, name))
        self.examples = other.examples | self.examples
        self._add_findings(other.findings.values())

    def _add_findings(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            first = self.findings.get(finding.kind)
            merged = first._replace(times=first.times + finding.times) if first else finding
            self.findings[finding.kind] = merged
