"""Practice sheets as files."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias, get_args

from quizwright import limits
from quizwright.api.arguments import Banks, Picks, StrPath, clean_title, seed_or_fresh
from quizwright.api.practice_set import PracticeSet
from quizwright.errors import UsageError, require_choice
from quizwright.model import Problem, Style
from quizwright.output import new_file, write_under_free_name
from quizwright.parallel import workers_for
from quizwright.sheets.document import ALL_SECTIONS, DEFAULT_TITLE, Paper, Section, Sheet

Only: TypeAlias = Literal["questions", "solutions"]

_DEFAULT_OUTPUT = Path("practice.html")
# A page's spares take about as long as this many of its problems.
_SPARES, _SECONDS_A_PROBLEM = 150, 0.002
_SECTIONS: dict[str | None, tuple[Section, ...]] = {
    None: ALL_SECTIONS,
    "questions": ("questions",),
    "solutions": ("answers", "solutions"),
}


class PracticeResult(NamedTuple):
    path: Path
    seed: int
    problems: tuple[Problem, ...]


def write_practice(
    picks: Picks = (),
    count: int = 10,
    *,
    output: StrPath | None = None,
    title: str = DEFAULT_TITLE,
    only: Only | None = None,
    paper: Paper = "letter",
    formula_sheet: bool = False,
    seed: int | None = None,
    style: Style = "steps",
    case: str | None = None,
    banks: Banks = (),
    force: bool = False,
    jobs: int = 1,
) -> PracticeResult:
    """Write a sheet of distinct problems, as HTML, PDF or LaTeX by the extension of `output`.

    With no `output` the sheet is practice.html, or the next free name unless `force` is set.
    """
    limits.require_count(count, limits.SHEET_PROBLEMS, "problems on a sheet")
    require_choice("paper", paper, get_args(Paper))
    if only is not None:
        require_choice("section", only, get_args(Only))
    path = _DEFAULT_OUTPUT if output is None else Path(output)
    used_seed, title = seed_or_fresh(seed), clean_title(title)
    render, sections = _renderer(path), _SECTIONS[only]
    drawn = PracticeSet(picks, count, used_seed, style, case, banks)

    def draw_and_render() -> bytes:
        finish = _typeset_as_drawn(drawn, sections, jobs) if render is _html else render
        problems = tuple(drawn.problems(jobs))
        reference = drawn.formula_sheet() if formula_sheet else ""
        return finish(
            Sheet(
                title=title,
                problems=problems,
                sections=sections,
                paper=paper,
                seed=used_seed,
                reference=reference,
            )
        )

    if output is None and not force:
        path = write_under_free_name(path, draw_and_render())
    else:
        with new_file(path, force=force) as stream:
            stream.write(draw_and_render())
    return PracticeResult(path, used_seed, tuple(drawn.problems()))


def write_problem(problem: Problem, output: StrPath, *, force: bool = False) -> Path:
    """Write one problem with its solution, in the format that the extension names."""
    path = Path(output)
    render = _renderer(path)
    with new_file(path, force=force) as stream:
        stream.write(render(Sheet(title=problem.title, problems=(problem,))))
    return path


def _typeset_as_drawn(
    drawn: PracticeSet, sections: tuple[Section, ...], jobs: int
) -> Callable[[Sheet], bytes]:
    from quizwright.sheets.html import Page

    work = drawn.count + _SPARES * (sections == ALL_SECTIONS)
    helpers = workers_for(work * _SECONDS_A_PROBLEM, jobs) - 1
    with closing(drawn.spares(jobs)) as spares:
        return Page(drawn.problems(), spares, sections, helpers).render


def _renderer(path: Path) -> Callable[[Sheet], bytes]:
    renderers = {".html": _html, ".htm": _html, ".pdf": _pdf, ".tex": _latex}
    if path.suffix.lower() not in renderers:
        raise UsageError(f"Cannot tell the format of {path}. End the name in .html, .pdf or .tex.")
    return renderers[path.suffix.lower()]


def _html(sheet: Sheet) -> bytes:
    from quizwright.sheets.html import Page

    return Page(sheet.problems).render(sheet)


def _pdf(sheet: Sheet) -> bytes:
    from quizwright.sheets.pdf import render_pdf

    return render_pdf(sheet)


def _latex(sheet: Sheet) -> bytes:
    from quizwright.sheets.latex import render_latex

    return render_latex(sheet).encode()
