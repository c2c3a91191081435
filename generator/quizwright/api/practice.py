"""Practice sheets as files."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias, get_args

from quizwright import limits
from quizwright.api.arguments import Banks, Picks, StrPath, clean_title, seed_or_fresh
from quizwright.api.drawing import pick_templates
from quizwright.engine.formula_sheet import formula_sheet as read_formula_sheet
from quizwright.engine.sets import SECONDS_A_PROBLEM, mixed_slots, render_distinct
from quizwright.engine.spares import draw_spares
from quizwright.errors import UsageError, require_choice
from quizwright.model import Problem, Style
from quizwright.output import new_file, write_under_free_name
from quizwright.parallel import workers_for
from quizwright.sheets.document import ALL_SECTIONS, DEFAULT_TITLE, Paper, Section, Sheet

Only: TypeAlias = Literal["questions", "solutions"]

_DEFAULT_OUTPUT = Path("practice.html")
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
    render = _renderer(path)
    picked = pick_templates(picks, style, case, banks)

    def draw_and_render() -> tuple[tuple[Problem, ...], bytes]:
        slots = list(mixed_slots(picked, count, used_seed, style, case))
        workers = workers_for(count * SECONDS_A_PROBLEM, jobs)
        problems = tuple(render_distinct(slots, _itself, workers))
        used = list({slot.template.name: slot.template for slot in slots}.values())
        is_interactive = render is _html and only is None
        sheet = Sheet(
            title=title,
            problems=problems,
            sections=_SECTIONS[only],
            paper=paper,
            seed=used_seed,
            reference=read_formula_sheet(t.entry for t in used) if formula_sheet else "",
            spares=draw_spares(used, problems, used_seed, case, jobs) if is_interactive else (),
        )
        return problems, _html(sheet, jobs) if render is _html else render(sheet)

    if output is None and not force:
        problems, data = draw_and_render()
        path = write_under_free_name(path, data)
    else:
        with new_file(path, force=force) as stream:
            problems, data = draw_and_render()
            stream.write(data)
    return PracticeResult(path, used_seed, problems)


def write_problem(problem: Problem, output: StrPath, *, force: bool = False) -> Path:
    """Write one problem with its solution, in the format that the extension names."""
    path = Path(output)
    render = _renderer(path)
    with new_file(path, force=force) as stream:
        stream.write(render(Sheet(title=problem.title, problems=(problem,))))
    return path


def was_drawn(problem: Problem, pins: Mapping[str, object], banks: Banks) -> bool:
    """Whether the seed chose anything: an input with no pin or default, or exam options."""
    if problem.style == "exam":
        return True
    (template,) = pick_templates([problem.template], "steps", None, banks)
    given = {name: pin for name, pin in pins.items() if name in template.schema.names}
    return template.schema.complete(template.schema.read(given)) is None


def _itself(problem: Problem) -> Problem:
    """A worker cannot be sent a lambda."""
    return problem


def _renderer(path: Path) -> Callable[[Sheet], bytes]:
    renderers = {".html": _html, ".htm": _html, ".pdf": _pdf, ".tex": _latex}
    if path.suffix.lower() not in renderers:
        raise UsageError(f"Cannot tell the format of {path}. End the name in .html, .pdf or .tex.")
    return renderers[path.suffix.lower()]


def _html(sheet: Sheet, jobs: int = 1) -> bytes:
    from quizwright.sheets.html import render_html

    return render_html(sheet, jobs).encode()


def _pdf(sheet: Sheet) -> bytes:
    from quizwright.sheets.pdf import render_pdf

    return render_pdf(sheet)


def _latex(sheet: Sheet) -> bytes:
    from quizwright.sheets.latex import render_latex

    return render_latex(sheet).encode()
