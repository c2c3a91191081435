"""Every command and writer, by command line and by API, at a usual size and at ten times that."""

import csv
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from measuring import header, measure, python, quizwright, row, run


class Job(NamedTuple):
    title: str
    size: int
    arguments: str
    call: str


BANKS = {"moodle": "xml", "canvas": "zip", "qti21": "zip", "anki": "apkg", "json": "json"}
JOBS = [
    *(
        Job(
            f"practice, {suffix}: problems",
            20,
            f"practice -n # -o set.{suffix}",
            f"write_practice(count=#, output='set.{suffix}', seed=1)",
        )
        for suffix in ("html", "pdf", "tex")
    ),
    *(
        Job(
            f"export {name}: variants",
            10,
            f"export {name} --variants # -o bank.{suffix}",
            f"export_bank('{name}', 'bank.{suffix}', variants=#, seed=1)",
        )
        for name, suffix in BANKS.items()
    ),
    *(
        Job(
            f"quiz, {name}: versions",
            30,
            f"quiz core -n 5 --versions # --format {name} -o quiz",
            f"write_quiz('core', count=5, versions=#, format='{name}', output='quiz', seed=1)",
        )
        for name in ("pdf", "tex", "html")
    ),
    Job("grade: students", 30, "grade quiz", "grade_quiz('quiz')"),
    Job(
        "check core: variants", 20, "check core --variants #", "check_templates('core', #, seed=1)"
    ),
]


def report() -> Iterator[str]:
    yield header("Command", "Time")
    for arguments in ("--help", "list", "new loan --bank bank", "show rescale --seed 1"):
        yield row(f"`{arguments}`", f"{measure(quizwright(arguments)).seconds:.2f} s")
    yield ""
    yield header("Job", "Size", "Command", "Ten times", "Growth", "API", "Ten times", "Growth")
    for job in JOBS:
        grades = job.arguments.startswith("grade")
        cells: list[object] = []
        for launch, text in (
            (quizwright, job.arguments + ("" if grades else " --seed 1")),
            (python, job.call),
        ):
            usual, large = (
                measure(launch(text.replace("#", str(n))), partial(_answered_quiz, n * grades), 1)
                for n in (job.size, 10 * job.size)
            )
            cells += usual, large, f"{large.seconds / usual.seconds:.1f}"
        yield row(job.title, job.size, *cells)


def _answered_quiz(students: int, folder: Path) -> None:
    if not students:
        return
    run(quizwright(f"quiz penalty objective --versions {students} --seed 1 -o quiz"), folder)
    form = folder / "quiz" / "staff" / "responses.csv"
    titles, *rows = csv.reader(form.read_text(encoding="utf-8-sig").splitlines())
    is_part = [title[:1].isdigit() or title[1:2].isdigit() for title in titles]
    filled = [["1.5" if part else c for part, c in zip(is_part, r, strict=True)] for r in rows]
    with form.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([titles, *filled])
