import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from quizwright import QuizwrightError, limits
from quizwright.quizzes.roster import read_roster, some_names
from quizwright.quizzes.tables import to_csv

PLAIN = "Name,ID\nZoë O'Neil_&,007\nAnn Lee,012\nAnn Lee,013\n"
CLASS = [("Zoë O'Neil_&", "007"), ("Ann Lee", "012"), ("Ann Lee", "013")]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("rosters") / "roster.csv"

    def students(content):
        if isinstance(content, Workbook):
            content.save(path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return [(student.name, student.id) for student in read_roster(path)]

    return students


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        PLAIN.replace(",", ";").encode("cp1252"),
        "sep=;\n" + PLAIN.replace(",", ";"),
        "Class list, spring\n\n,\n" + PLAIN.replace("\nAnn", "\n,\nAnn"),
        PLAIN.replace("Name,ID", " STUDENT NAME , student_id "),
        PLAIN.replace("ë", "e\u0308"),
        "First name,Last name,ID number,Email address\n"
        "Zoë,O'Neil_&,007,a@example.com\nAnn,Lee,012,b@example.com\nAnn,Lee,013,c@example.com\n",
        "Student,ID,SIS User ID,Quiz 1 (5)\n,,,Manual Posting\n    Points Possible,,,10\n"
        'Zoë O\'Neil_&,1,007,\nAnn Lee,2,012,\nAnn Lee,3,013,\n"Student, Test",4,,\n',
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(read, content):
    assert read(content) == CLASS


def test_utf8_is_never_taken_for_windows_1252(read):
    assert read("Name,ID\n../x,93\nИван,817\n") == [("../x", "93"), ("Иван", "817")]


def test_a_lone_column_keeps_its_commas_and_its_namesakes(read):
    assert read("Name\nLee, Ann\nLee, Ann\n") == [("Lee, Ann", "")] * 2


def test_a_workbook_gives_ids_as_shown_from_the_sheet_that_has_them(read):
    book = Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in (["Spring"], [], ["Name", "ID"], [CLASS[0][0], "007"], ["Ann Lee", 12]):
        sheet.append(row)
    sheet.append(["=1+1", 13.0])
    sheet["B5"].number_format = "000"
    assert read(book) == [*CLASS[:2], ("=1+1", "13")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Ann Lee\nBo Li\n", "no row of headings"),
        ("", "no row of headings"),
        ("Name,ID\n", "lists no students"),
        ("Name,ID\nA,1\nB,1\n", "row 3: the ID 1 is also in row 2"),
        ("Name,ID\n,1\n", "row 2: the ID 1 has no name"),
        ("Name,ID\nA,1.23457E+11\n", "rounded the ID"),
        ("Name,ID\nLee, Ann,1\n", "row 2: it has more entries"),
        ("Name,ID\nLee, Ann,\nBo,\n", "row 2: it has more entries"),
        ('Name,ID\n"Ann,1\nBo,2\n', "row 2: a quotation mark"),
        ("Name\n" + "x" * 201, "at most 200 characters"),
        (b"PK\x03\x04 cut short", "not a readable xlsx"),
        (b"\xd0\xcf\x11\xe0", "old or encrypted"),
    ],
)
def test_a_bad_roster_names_its_fault(read, content, message):
    with pytest.raises(QuizwrightError, match=message):
        read(content)


def test_a_workbook_that_unpacks_too_far_is_refused_unread(tmp_path):
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * (limits.TABLE_BYTES + 1))
    with pytest.raises(QuizwrightError, match="once unpacked, is over the limit"):
        read_roster(tmp_path / "big.xlsx")


def test_a_workbook_with_cells_far_apart_is_refused(read):
    book = Workbook()
    for row in range(1, 200):
        book.active.cell(row, 16_000, "x")
    with pytest.raises(QuizwrightError, match="cells"):
        read(book)


def test_formulas_are_written_as_text_and_read_back_as_typed(read):
    written = to_csv([["Name", "ID"], ["=1+1", "-5"], ["@a", "+x"]])
    assert written.decode("utf-8-sig").split() == ["Name,ID", "'=1+1,-5", "'@a,'+x"]
    assert read(written) == [("=1+1", "-5"), ("@a", "+x")]


@given(st.sampled_from([b"", b"Name,ID\n", b"\xff\xfe", b"PK\x03\x04"]), st.binary(max_size=40))
def test_any_bytes_give_named_students_or_a_clear_error(read, start, rest):
    with suppress(QuizwrightError):
        assert all(name for name, _ in read(start + rest))


@pytest.mark.parametrize(
    "footer",
    [
        *("Total: 31 students,", "TOTAL,31", ",Total: 31", "31 students,", "Count: 31,"),
        *("Total students: 31,", "Page 1 of 2,", "Printed on 2027-01-02,"),
    ],
)
def test_a_footer_is_not_a_student(read, footer):
    assert read(f"{PLAIN}{footer}\n") == CLASS


@pytest.mark.parametrize("name", ["Count Example", "Total Example", "Student 31", "Page"])
def test_a_student_is_not_a_footer(read, name):
    assert read(f"{PLAIN}{name},31\n")[-1] == (name, "31")


def test_a_note_names_only_a_few_students():
    assert some_names([f"Student {n}" for n in range(300)]).endswith("Student 4 and 295 more")


def test_a_second_sheet_of_students_is_never_dropped(read):
    book = Workbook()
    for sheet, name in ((book.active, "Ann"), (book.create_sheet(), "Bo")):
        sheet.append(["Name"])
        sheet.append([name])
    with pytest.raises(QuizwrightError, match="has 2 sheets"):
        read(book)
    sheet.sheet_state = "hidden"
    assert read(book) == [("Ann", "")]
