"""What makes a print run fast must not show on its pages."""

import pikepdf

import quizwright
from printed import pdf_pages
from quizwright.quizzes import keys
from quizwright.quizzes.handout import Handout
from quizwright.quizzes.handout_paper import handout_typst
from quizwright.quizzes.record import read_record
from quizwright.sheets.typesetting import compile_pdf, free_memory


def test_a_copy_owes_nothing_to_those_typeset_before_it(tmp_path):
    result = quizwright.write_quiz(["rescale", "penalty"], versions=6, output=tmp_path, seed=1)
    record, last = read_record(tmp_path), result.versions[-1]
    handout = Handout(record.quiz, record.reference, last, record.items(5))
    for folder, write in (("students", handout_typst), ("staff/solutions", keys.solutions_typst)):
        (path,) = (tmp_path / folder).glob(f"*{last.code}.pdf")
        free_memory()
        assert compile_pdf(write(handout), tagged=False) == path.read_bytes()


def test_a_key_in_many_gatherings_lists_each_version_once_in_order(tmp_path, monkeypatch):
    monkeypatch.setattr(keys, "_CELLS_AT_ONCE", 1)
    result = quizwright.write_quiz("penalty", versions=7, output=tmp_path, seed=1, jobs=2)
    pages = pdf_pages((tmp_path / "staff/key.pdf").read_bytes())
    codes = sorted(version.code for version in result.versions)
    assert [[code for code in codes if code in page] for page in pages] == [[c] for c in codes]


def test_a_blank_back_has_the_size_of_its_front(tmp_path):
    quizwright.write_quiz("penalty", versions=1, output=tmp_path, seed=1, paper="a4")
    with pikepdf.open(tmp_path / "print.pdf") as stack:
        front, back = ([round(edge) for edge in page.mediabox] for page in stack.pages)
    assert front == back == [0, 0, 595, 842]
