import errno
import shutil
import sys
from pathlib import Path

import pytest

import quizwright
from quizwright.quizzes import folder, printing

FIRST = "Name,ID\nStudent One,001\nStudent Two,002\n"
LATE = "Name,ID\nStudent Late,009\nStudent Two,002\nStudent One,001\n"


@pytest.fixture
def enroll(run):
    def again(roster, *arguments, output="out", status=0):
        Path("roster.csv").write_text(roster)
        return run("quiz", "--roster", "roster.csv", "-o", output, *arguments, status=status)

    again(FIRST, "penalty", "--seed", 4)
    return again


def test_a_late_student_changes_nobody_else(enroll, snapshot, read_csv):
    before = snapshot("out/students")
    assert "added 1" in enroll(LATE).stdout
    enroll(LATE, "penalty", "--seed", 4, output="fresh")
    assert before.items() < snapshot("out/students").items()
    assert snapshot("out/students") == snapshot("fresh/students")
    assert [row["ID"] for row in read_csv("out/staff/responses.csv")] == ["001", "002", "009"]


def test_filled_responses_survive_and_the_late_student_is_marked(enroll, run, read_csv, write_csv):
    filled = shutil.copy("out/staff/key.csv", "out/staff/responses.csv")
    before = Path(filled).read_bytes()
    assert "responses-2.csv" in enroll(LATE, "--force").stdout
    assert Path(filled).read_bytes() == before
    assert [row["ID"] for row in read_csv("out/staff/responses-2.csv")] == ["009"]
    write_csv("out/staff/responses-2.csv", read_csv("out/staff/key.csv")[2:])
    run("grade", "out")
    assert [row["Percent"] for row in read_csv("out/grades/gradebook.csv")] == ["100.0"] * 3


@pytest.mark.parametrize(
    "roster",
    [
        FIRST.replace("00", ""),
        "Name\nStudent Two\nstudent one\n",
        FIRST.replace("Student One", "Student Uno"),
    ],
)
def test_a_student_is_recognized_in_a_roster_saved_another_way(enroll, snapshot, roster):
    before = snapshot("out")
    assert "added 0" in enroll(roster).stdout
    assert snapshot("out") == before


@pytest.mark.parametrize(
    ("arguments", "what"),
    [
        (["rescale"], "problems"),
        (["penalty", "-n", 2], "problems"),
        (["--seed", 5], "seed"),
        (["--title", "Other"], "title"),
        (["--style", "exam"], "style"),
    ],
)
def test_another_quiz_never_replaces_the_record(enroll, snapshot, arguments, what):
    before = snapshot("out")
    assert f"differs in: {what}" in enroll(LATE, "--force", *arguments, status=2).output
    assert snapshot("out") == before


def test_another_format_is_added_and_kept_for_late_students(enroll):
    enroll(FIRST, "--format", "tex")
    enroll(LATE)
    assert sorted(p.suffix for p in Path("out/students").iterdir()) == [".pdf"] * 3 + [".tex"] * 3


def test_the_record_alone_restores_every_file(run, snapshot, memo_bank):
    run("quiz", "memo", "soft-threshold", "--versions", 2, "-o", "out", "--bank", memo_bank)
    Path("copy/staff").mkdir(parents=True)
    shutil.copy("out/staff/record.json", "copy/staff")
    run("quiz", "-o", "copy")
    assert snapshot("copy") == snapshot("out")


def test_an_edited_sheet_is_replaced_only_by_force(enroll):
    path = next(Path("out/students").iterdir())
    original = path.read_bytes()
    path.write_bytes(b"edited")
    enroll(LATE)
    assert path.read_bytes() == b"edited"
    enroll(LATE, "--force")
    assert path.read_bytes() == original


def test_a_file_of_the_users_is_not_replaced(run):
    Path("print.pdf").write_text("mine")
    assert "already exists" in run("quiz", "penalty", "--versions", 1, "-o", ".", status=1).output
    assert [path.read_text() for path in Path().iterdir()] == ["mine"]


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left")])
def test_a_failure_at_the_last_moment_leaves_things_as_they_were(
    enroll, snapshot, monkeypatch, failure
):
    def fail(record, stream):
        stream.write(b"{")
        raise failure

    before = snapshot("out")
    monkeypatch.setattr(printing, "write_record", fail)
    enroll(LATE, "--force", status=1)
    enroll(LATE, "penalty", output="new/out", status=1)
    assert snapshot("out") == before
    assert not Path("new").exists()


def test_a_second_run_at_once_is_turned_away(enroll):
    with folder.drafts_in(Path("out")) as drafts:
        drafts.write(Path("first"), b"whole")
        assert "Another run" in enroll(LATE, status=1).output
    assert Path("out/first").read_bytes() == b"whole"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "--versions N or --roster"),
        ({"versions": 0}, "from 1 to 5,000"),
        ({"versions": 10**9}, "from 1 to 5,000"),
        ({"versions": 5000, "count": 100}, "problems in all versions"),
        ({"versions": 1, "roster": "x.csv"}, "not both"),
        ({"roster": "missing.csv"}, "Cannot read missing.csv"),
        ({"versions": 1, "format": "doc"}, "no format 'doc'"),
    ],
)
def test_a_bad_request_writes_nothing(tmp_path, arguments, message):
    with pytest.raises(quizwright.QuizwrightError, match=message):
        quizwright.write_quiz("penalty", output=tmp_path / "out", **arguments)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "roster", ["Name,Email\nStudent One,one@example.com\n", FIRST.replace("001", "010")]
)
def test_a_changed_id_does_not_bring_a_second_version(enroll, snapshot, roster):
    before = snapshot("out")
    output = enroll(roster, status=1).output
    assert "Student One has the ID" in output and "001 in the quiz" in output
    assert snapshot("out") == before


def test_a_late_namesake_gets_a_version(enroll):
    assert "added 1" in enroll(FIRST + "Student One,010\n").stdout


def test_versions_counts_all_the_unnamed_copies(enroll, run):
    assert not run("quiz", "--versions", 2, "-o", "out").stderr
    again = run("quiz", "--versions", 2, "-o", "out")
    assert "added 0" in again.stdout and "For 2 more, give --versions 4" in again.stderr


def test_a_second_form_has_the_columns_of_the_first(run, read_csv):
    Path("quiz.toml").write_text('[[problems]]\npool = ["rescale", "objective-facts"]')
    run("quiz", "quiz.toml", "--versions", 4, "-o", "out", "--seed", 1)
    shutil.copy("out/staff/key.csv", "out/staff/responses.csv")
    for versions in (5, 6, 7):
        run("quiz", "--versions", versions, "-o", "out")
    forms = [read_csv(path) for path in Path("out/staff").glob("responses*.csv")]
    assert len(forms) == 4 and len({tuple(rows[0]) for rows in forms}) == 1
    assert any(len(rows) == 1 and rows[0]["1b"] == "n/a" for rows in forms)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_a_private_record_stays_private(enroll, run):
    record = Path("out/staff/record.json")
    record.chmod(0o600)
    run("quiz", "--versions", 1, "-o", "out")
    assert record.stat().st_mode & 0o777 == 0o600


def test_force_does_not_mix_two_quizzes(enroll, run):
    Path("out/staff/record.json").unlink()
    result = run("quiz", "rescale", "--versions", 1, "-o", "out", "--force", status=1)
    assert "but not its record" in result.stderr


def test_a_template_named_twice_beside_a_tag_gives_two_problems(run):
    run("quiz", "rescale", "rescale", "penalties", "--versions", 1, "-o", "out")
    assert Path("out/staff/record.json").read_text("utf-8").count('"template":"rescale"') == 2
