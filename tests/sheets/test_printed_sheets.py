"""The PDF and LaTeX sheets, read back from their pages."""

import re
import subprocess
from io import BytesIO

import pikepdf
import pytest
import typst
from lxml import etree
from msgspec.structs import replace

import quizwright
from printed import pdf_pages, pdf_text, pdflatex
from quizwright.errors import UsageError
from quizwright.model import MultiPart, Option, Step
from quizwright.plot import Axis, Line, Plot
from quizwright.sheets import pdf, typesetting
from quizwright.sheets.document import Sheet
from quizwright.sheets.latex import render_latex
from quizwright.sheets.pdf import render_pdf
from quizwright.sheets.typesetting import compile_pdf
from support import program


@pytest.fixture(params=["pdf", "latex"])
def typeset(request, tmp_path):
    if request.param == "pdf":
        return render_pdf
    return lambda sheet: pdflatex(render_latex(sheet), tmp_path, runs=2)[0]


@pytest.fixture(scope="module")
def sheet():
    return Sheet(problems=tuple(quizwright.generate("rescale", 5, seed=1)), seed=1)


def words_off_the_page(document):
    command = [program("pdftotext"), "-bbox", "-", "-"]
    html = subprocess.run(command, input=document, capture_output=True, check=True).stdout
    return [
        word.text
        for word in etree.HTML(html).iter("word")
        if not 70 < float(word.get("xmin")) <= float(word.get("xmax")) < 612 - 70
    ]


def link_targets(document):
    """For each page, the pages that its links lead to."""
    with pikepdf.open(BytesIO(document)) as book:
        return [
            {pikepdf.Page(link.Dest[0]).index for link in page.get("/Annots", [])}
            for page in book.pages
        ]


def test_every_template_fits_the_page_in_both_styles(typeset):
    templates = quizwright.list_templates()
    problems = [quizwright.show(t.name, seed=3, style=s) for t in templates for s in t.styles]
    document = typeset(Sheet(problems=tuple(problems)))
    text = pdf_text(document)
    assert [p.id for p in problems if text.count(p.id) != 2] == []
    assert words_off_the_page(document) == []


def test_sections_come_in_order_and_no_page_spoils_a_question(typeset, sheet):
    pages = pdf_pages(typeset(replace(sheet, reference=r"**Ridge.** Use \(r/(q+\lambda)\).")))

    def page_of(phrase):
        return next(index for index, page in enumerate(pages) if phrase in page)

    phrases = ("Problem 5", "Ridge. Use", "As for Problem 1", "Short answers")
    assert sorted(set(map(page_of, phrases))) == list(map(page_of, phrases))
    for number, problem in enumerate(sheet.problems, 1):
        question, solution = page_of(f"Problem {number} "), page_of(f"Solution {number} ")
        assert f"{problem.id} · Solution, p. {solution + 1}" in pages[question]
        assert f"{problem.id} · Question, p. {question + 1}" in pages[solution]
        assert pages[question].count("Problem ") == pages[question].count("Neither fit")


def test_one_half_leaves_out_the_other(typeset, sheet):
    questions = pdf_text(typeset(replace(sheet, sections=("questions",))))
    solutions = pdf_text(typeset(replace(sheet, sections=("answers", "solutions"))))
    assert questions.count("Calculate") == 15
    assert not re.search("Hints|Solution|Method|Answers", questions)
    assert solutions.count("Method.") == 5
    assert "Calculate" not in solutions


def test_paper_and_title(typeset, sheet):
    title = "Zoë: 50% of #1 & $2 {x} [y] *z* λ"
    for paper, size in (("letter", (612, 792)), ("a4", (595, 842))):
        document = typeset(replace(sheet, title=title, paper=paper, sections=("questions",)))
        assert all(title in page for page in pdf_pages(document))
        with pikepdf.open(BytesIO(document)) as book:
            assert tuple(map(round, book.pages[0].mediabox))[2:] == size


def test_only_an_illustration_has_a_caption(typeset, sheet):
    plot = Plot(Axis("x", 0, 1), Axis("y", 0, 1), (Line(((0, 0), (1, 1))),))
    options = (Option("a", "Yes", True), Option("b", "No", False))
    problem = replace(
        sheet.problems[0],
        stem="![It rises to one](figure:line)",
        parts=(MultiPart(name="holds", prompt="Which hold?", options=options),),
        steps=(Step("Method", "![A straight line](figure:line)"),),
        figures={"line": plot},
    )
    text = pdf_text(typeset(Sheet(problems=(problem,))))
    assert "A straight line" in text
    assert "It rises" not in text
    assert "Which hold? Select all that apply. (A) Yes (B) No" in text


def test_long_formulas_and_questions_lose_nothing(typeset, sheet):
    numbers = [f"{n}.25" for n in range(100, 150)]
    rows = "\n".join(f"- row {n};" for n in range(90))
    stem = rf"\[ ({', '.join(numbers)}) \] \[ {' + '.join(numbers)} \]" + f"\n\n{rows}"
    document = typeset(Sheet(problems=(replace(sheet.problems[0], stem=stem),)))
    text = pdf_text(document)
    assert all(text.count(number) == 2 for number in numbers)
    assert all(f"row {n};" in text for n in range(90))
    assert words_off_the_page(document) == []


def test_a_bound_sheet_runs_on_and_links_across_its_gatherings(sheet, monkeypatch):
    monkeypatch.setattr(pdf, "PROBLEMS_AT_ONCE", 2)
    document = render_pdf(sheet)
    pages, targets = pdf_pages(document), link_targets(document)
    assert [page.split()[-1] for page in pages] == [str(n + 1) for n in range(len(pages))]
    for problem in sheet.problems:
        question, solution = (index for index, page in enumerate(pages) if problem.id in page)
        assert solution in targets[question]
        assert question in targets[solution]
    assert document == render_pdf(sheet)


def test_usual_characters_need_no_system_fonts():
    assert typesetting._can_show("".join(c for c in typesetting.COVERED if c > "~"), False)
    assert not typesetting._needs_system_fonts("Иванễ")


def test_devanagari_gets_a_font_that_joins_it():
    if "Noto Serif Devanagari" not in typst.Fonts().families():
        pytest.skip("the Noto fonts are not installed")
    with pikepdf.open(BytesIO(compile_pdf("अर्जुन"))) as book:
        ((_, font),) = book.pages[0].Resources.Font.items()
        assert "NotoSerifDevanagari" in str(font.BaseFont)


def test_a_character_with_no_font_is_named():
    with pytest.raises(UsageError, match=r"U\+3FFF0"):
        compile_pdf("Иван \U0003fff0 Nguyễn")


def test_latex_splits_no_listing_and_parts_no_stem_from_its_figure(tmp_path):
    (base,) = quizwright.generate("cv-plot", count=1, seed=3)
    figure = f"![A plot](figure:{next(iter(base.figures))})"
    listing = "```\n" + "\n".join(["Top", *["row"] * 20, "Bottom"]) + "\n```"
    filler = "\n\n".join(["Filler."] * 17)
    parts = (replace(base.parts[0], prompt=filler), *base.parts[1:])
    stems = [f"{filler}\n\n{listing}", f"Opening.\n\n{figure}\n\nClosing."]
    problems = tuple(replace(base, stem=stem, parts=parts) for stem in stems * 2)
    pages = pdf_pages(pdflatex(render_latex(Sheet(problems=problems)), tmp_path)[0])
    for start, end in (("Top", "Bottom"), ("Opening.", "Closing.")):
        assert [page.count(start) for page in pages] == [page.count(end) for page in pages]
        assert sum(page.count(start) for page in pages) == 2
