"""The same work by Quizwright and by R/exams at its fastest known settings."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from measuring import header, measure, measure_in_turns, quizwright, row

PICKS = "rescale penalty soft-threshold"
_SLOW_FOR_THE_PEER = 300


class Race(NamedTuple):
    kind: str
    versions: int
    target: int

    @property
    def title(self) -> str:
        if self.kind == "PDF":
            return f"PDF quiz with solutions, {self.versions} versions"
        return f"{self.kind}, {3 * self.versions:,} questions"

    @property
    def ours(self) -> list[str]:
        arguments = {
            "Moodle": f"export moodle --variants {self.versions} -o bank.xml",
            "Canvas": f"export canvas --variants {self.versions} -o bank.zip",
            "JSON": f"export json --variants {self.versions} -o bank.json",
            "HTML": f"practice -n {3 * self.versions} -o set.html",
            "PDF": f"quiz --versions {self.versions} -o quiz",
        }[self.kind]
        return quizwright(f"{arguments} {PICKS} --seed 20270102")

    @property
    def theirs(self) -> list[str]:
        # The peer's Canvas export refuses a question with several parts.
        first = "rescale_num" if self.kind == "Canvas" else "rescale"
        converter = "" if self.kind == "PDF" else ', converter="ttm"'
        call = (
            f'exams2{self.kind.lower()}(c("{first}.Rnw", "penalty.Rnw", "coef.Rnw"), '
            f'n={self.versions}, dir="out"{converter})'
        )
        return ["Rscript", "-e", f'library(exams); options(exams_tex="tools"); {call}']


PAGE = Race("HTML", 100, 10)
RACES = [
    Race("Moodle", 1, 1),
    *(Race(kind, 100, 10) for kind in ("Moodle", "Canvas")),
    PAGE,
    *(Race(kind, 3000, 50) for kind in ("Moodle", "Canvas")),
    Race("PDF", 30, 10),
    Race("PDF", 300, 20),
]
STAGES = {
    "Starting Python": [sys.executable, "-c", "pass"],
    # Like the command line, this collects no garbage while it imports or as it exits.
    "Also importing sympy": [
        *(sys.executable, "-c"),
        "import gc; gc.disable(); import sympy; gc.freeze()",
    ],
    "The sheet's problems as JSON, with no page": PAGE._replace(kind="JSON").ours,
    "The page": PAGE.ours,
}


def report(exercises: Path, quick: bool) -> Iterator[str]:
    absence = _why_absent(exercises)
    if absence:
        yield f"R/exams is absent ({absence}), so there are no ratios.\n"
    yield header("Work", "Quizwright", "R/exams", "Times faster", "Target")
    for race in RACES:
        if absence or (quick and race.versions >= _SLOW_FOR_THE_PEER):
            theirs = "absent" if absence else "not run"
            yield row(race.title, measure(race.ours), theirs, "", race.target)
            continue
        ours, theirs = measure_in_turns(race.ours, race.theirs, partial(_prepare, exercises))
        ratio = theirs.seconds / ours.seconds
        verdict = "met" if ratio >= race.target else "missed"
        yield row(race.title, ours, theirs, f"{ratio:.1f}", f"{race.target}, {verdict}")


def page_budget(exercises: Path) -> Iterator[str]:
    """How much of the time that the page's target allows is gone at each stage of the work."""
    if absence := _why_absent(exercises):
        yield f"R/exams is absent ({absence}), so the page has no budget."
        return
    yield header("Whole process", "Time", "Budget", "Share of the budget")
    for title, command in STAGES.items():
        ours, theirs = measure_in_turns(command, PAGE.theirs, partial(_prepare, exercises))
        budget = theirs.seconds / PAGE.target
        yield row(title, f"{ours.seconds:.2f} s", f"{budget:.2f} s", f"{ours.seconds / budget:.0%}")


def _prepare(exercises: Path, folder: Path) -> None:
    (folder / "out").mkdir()
    for exercise in exercises.glob("*.Rnw"):
        shutil.copyfile(exercise, folder / exercise.name)


def _why_absent(exercises: Path) -> str:
    if not shutil.which("Rscript"):
        return "R is not installed"
    loading = subprocess.run(["Rscript", "-e", "library(exams); library(tth)"], capture_output=True)
    if loading.returncode:
        return "R lacks the packages exams and tth"
    return "" if (exercises / "rescale.Rnw").exists() else f"{exercises} lacks its exercises"
