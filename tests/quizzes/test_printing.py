import json
import re
import shutil
from pathlib import Path

import pikepdf
import pytest

import quizwright
from printed import pdf_pages, pdf_pictures, pdflatex
from quizwright.quizzes.record import read_record
from support import ROOT

NAMES = ["Zoë O'Neil_&", "=1+1", "../../up", r"#panic() $x$ </style><b> \input{a} %"]
SEED = 918273645


def pages(path):
    return pdf_pages(Path(path).read_bytes())


@pytest.fixture(scope="module")
def quiz(tmp_path_factory, memo_bank, write_csv):
    """A folder with all three formats, a written part and a formula sheet."""
    home = tmp_path_factory.mktemp("printing")
    rows = [{"Name": name, "ID": f"00{number}"} for number, name in enumerate(NAMES, 1)]
    (home / "quiz.toml").write_text(
        "title = '=A_1 & <i> #x $5'\nformula_sheet = true\npaper = 'a4'\n"
        + "".join(f"[[problems]]\ntemplate = '{t}'\n" for t in ("penalty", "rescale", "memo"))
    )
    result = quizwright.write_quiz(
        home / "quiz.toml",
        roster=write_csv(home / "roster.csv", rows),
        output=home / "out",
        seed=SEED,
        banks=memo_bank,
    )
    for other in ("tex", "html"):
        quizwright.write_quiz(output=result.folder, format=other)
    return result


def sheet(quiz, version, suffix):
    (path,) = (quiz.folder / "students").glob(f"*-{version.code}.{suffix}")
    return path


def test_every_page_has_the_name_the_code_and_its_number(quiz):
    for version in quiz.versions:
        printed = pages(sheet(quiz, version, "pdf"))
        for number, page in enumerate(printed, 1):
            assert version.name in page and version.code in page
            assert f"Page {number} of {len(printed)}" in page
        assert "=A_1 & <i> #x $5" in printed[0]
        assert "Formula sheet" in printed[-1]


def test_a_problem_stays_on_one_page(quiz):
    (page,) = (p for p in pages(sheet(quiz, quiz.versions[0], "pdf")) if "Problem 2" in p)
    assert "Neither fit" in page


def test_the_latex_compiles_to_the_same_quiz(quiz, tmp_path):
    version = quiz.versions[-1]
    source = sheet(quiz, version, "tex").read_text("utf-8")
    printed = pdf_pages(pdflatex(source, tmp_path, 2)[0])
    for number, page in enumerate(printed, 1):
        assert r"\input{a}" in page and version.code in page
        assert f"Page {number} of {len(printed)}" in page


def test_the_web_page_is_static_and_prints_with_its_headers(quiz, browser):
    version, page = quiz.versions[-1], browser.new_page()
    page.goto(sheet(quiz, version, "html").as_uri())
    assert page.locator("bdi").first.inner_text() == version.name
    assert page.locator("script, bdi b").count() == 0
    printed = pdf_pages(page.pdf(prefer_css_page_size=True))
    page.close()
    for number, text in enumerate(printed, 1):
        assert version.code in text and f"Page {number} of {len(printed)}" in text


def test_no_student_file_holds_a_key_a_seed_or_an_id(quiz):
    record = read_record(quiz.folder)
    for index, version in enumerate(quiz.versions):
        pdf = sheet(quiz, version, "pdf")
        with pikepdf.open(pdf) as opened:
            inside = f"{opened.docinfo} {opened.open_metadata()}"
        texts = [sheet(quiz, version, suffix).read_text("utf-8") for suffix in ("tex", "html")]
        everything = " ".join([*texts, *pages(pdf), inside, pdf.name])
        secrets = [str(SEED), "Because it was given", "misread the sign"]
        for problem, *_ in record.items(index):
            secrets += [problem.id[-10:], problem.variant, problem.hint[:30]]
        assert not [secret for secret in secrets if secret in everything]


@pytest.mark.parametrize("file_format", ["pdf", "tex", "html"])
def test_a_sheet_does_not_change_with_its_keys(quiz, tmp_path, file_format):
    record = json.loads((quiz.folder / "staff/record.json").read_bytes())
    record["file_formats"] = [file_format]
    for problem in record["problems"]:
        problem.update(id=None, case="other", hint="Other.")
        for part in problem["parts"]:
            part.update(answer="77", mistakes=[], model_answer="Other.")
            for index, option in enumerate(part.get("options", [])):
                option.update(correct=index == 2, feedback="")
    (tmp_path / "staff").mkdir()
    (tmp_path / "staff/record.json").write_text(json.dumps(record))
    for path in quizwright.write_quiz(output=tmp_path).sheets:
        assert path.read_bytes() == (quiz.folder / "students" / path.name).read_bytes()


def test_the_solutions_and_the_key_agree_with_the_record(quiz, read_csv):
    record, key = read_record(quiz.folder), pages(quiz.folder / "staff/key.pdf")[0]
    for index, row in enumerate(read_csv(quiz.folder / "staff/key.csv")):
        problem = record.items(index)[1].problem
        assert float(row["2b"]) == pytest.approx(float(problem.parts[1].answer), abs=0.00051)
        assert re.search(f"{row['Version']} .*?{row['2b'].replace('-', '−')}", key)
        (path,) = (quiz.folder / "staff/solutions").glob(f"*{row['Version']}.pdf")
        assert "Method." in pages(path)[0] and problem.id in " ".join(pages(path))


def test_names_stay_text_in_file_names_and_spreadsheets(quiz, read_csv):
    assert {path.name for path in quiz.folder.iterdir()} == {"print.pdf", "staff", "students"}
    assert [path.name[:-12] for path in quiz.sheets[:3]] == ["Zoë-O-Neil", "1-1", "up"]
    row = read_csv(quiz.responses)[1]
    assert (row["Name"], row["ID"], row["1a"], row["3c"]) == ("'=1+1", "002", "", "")
    assert re.fullmatch(r"[^\dAEIOU]\d[A-Z]{2}\d[A-Z]{2}", row["Version"])


def test_versions_of_uneven_length_start_on_odd_pages(run):
    Path("quiz.toml").write_text(
        '[[problems]]\npool = ["rescale", "penalty-gap", "objective"]\ncount = 2'
    )
    run("quiz", "quiz.toml", "--versions", 8, "-o", "out", "--seed", 1)
    assert {len(pages(path)) % 2 for path in Path("out/students").iterdir()} == {0, 1}
    starts = [n for n, page in enumerate(pages("out/print.pdf"), 1) if "Page 1 of" in page]
    assert len(starts) == 8 and all(start % 2 for start in starts)


def test_the_stack_shares_fonts_and_looks_like_each_copy(tmp_path):
    picks = "rescale error-curves"
    quiz = quizwright.write_quiz(picks, versions=4, output=tmp_path / "out", seed=1)
    stack = quiz.folder / "print.pdf"
    bound = iter(pdf_pictures(stack.read_bytes(), tmp_path / "stack"))
    for path in quiz.sheets:
        assert all(page in bound for page in pdf_pictures(path.read_bytes(), tmp_path / path.stem))
    assert stack.stat().st_size < 0.85 * sum(path.stat().st_size for path in quiz.sheets)


def test_the_solutions_say_when_a_rubric_must_be_scaled(run, memo_bank):
    Path("quiz.toml").write_text('[[problems]]\ntemplate = "memo"\npoints = 10')
    run("quiz", "quiz.toml", "--versions", 1, "-o", "out", "--bank", memo_bank)
    (path,) = Path("out/staff/solutions").iterdir()
    assert "Part (c) is worth 6 points here. Enter the rubric’s points as x/3" in pages(path)[0]


def test_a_name_that_no_font_has_stops_the_run(run):
    Path("roster.csv").write_text("Name\nAnn\nB\U00031300\U0010fffd\n", encoding="utf-8")
    result = run("quiz", "penalty", "--roster", "roster.csv", "-o", "out", status=2)
    assert "No font" in result.output and "U+" in result.output
    assert not Path("out").exists()


@pytest.mark.parametrize("style", ["steps", "exam"])
def test_every_template_prints_and_its_key_earns_full_marks(run, read_csv, write_csv, style):
    run("quiz", "--versions", 1, "-o", "out", "--seed", 2, "--style", style)
    (key,) = read_csv("out/staff/key.csv")
    row = {column: "4/4" if "written" in text else text for column, text in key.items()}
    run("grade", "out", write_csv("responses.csv", [row]))
    assert read_csv("out/grades/gradebook.csv")[0]["Percent"] == "100.0"
    expected = {t.name for t in quizwright.list_templates() if style in t.styles}
    assert {item.problem.template for item in read_record(Path("out")).items(0)} == expected


def test_the_examples_work_together(run):
    shutil.copytree(ROOT / "examples", "examples")
    result = run("quiz", "examples/quiz.toml", "--roster", "examples/roster.csv", "-o", "out")
    assert "Wrote 6 versions" in result.stdout and "--seed" in result.stderr


def test_workers_write_the_same_bytes(run, snapshot):
    for jobs in (1, 2):
        run("quiz", "penalty", "-n", 3, "--versions", 10, "-o", jobs, "--seed", 1, "--jobs", jobs)
    assert snapshot("1") == snapshot("2")


@pytest.mark.parametrize("file_format", ["pdf", "tex"])
def test_a_problem_longer_than_a_page_starts_a_page_and_loses_nothing(run, tmp_path, file_format):
    Path("quiz.toml").write_text(
        '[[problems]]\ntemplate = "penalty"\n[[problems]]\ntemplate = "rescale"\nspace = 18'
    )
    run("quiz", "quiz.toml", "--versions", 1, "-o", "out", "--seed", 1, "--format", file_format)
    (path,) = Path("out/students").iterdir()
    if file_format == "tex":
        path.write_bytes(pdflatex(path.read_text("utf-8"), tmp_path)[0])
    first, second, third = pages(path)
    assert "Problem 2" not in first and "Problem 2" in second and "Neither fit" in third


@pytest.mark.parametrize("file_format", ["pdf", "tex", "html"])
@pytest.mark.parametrize("template", ["rescale", "explain-units"])
def test_the_first_problem_starts_on_the_first_page(run, tmp_path, request, template, file_format):
    Path("quiz.toml").write_text(f'[[problems]]\ntemplate = "{template}"\nspace = 12')
    run("quiz", "quiz.toml", "--versions", 1, "-o", "out", "--seed", 1, "--format", file_format)
    (path,) = Path("out/students").resolve().iterdir()
    if file_format == "tex":
        path.write_bytes(pdflatex(path.read_text("utf-8"), tmp_path)[0])
    elif file_format == "html":
        with request.getfixturevalue("browser").new_page() as page:
            page.goto(path.as_uri())
            path.write_bytes(page.pdf(prefer_css_page_size=True))
    assert "Problem 1" in pages(path)[0]


def test_the_key_tells_namesakes_apart(run):
    Path("roster.csv").write_text("Name,ID\nAnn Lee,012\nAnn Lee,013\nBo Wu,014\n")
    run("quiz", "penalty", "--roster", "roster.csv", "-o", "out")
    (key,) = pages("out/staff/key.pdf")
    assert "Ann Lee (012)" in key and "Ann Lee (013)" in key and "(014)" not in key
