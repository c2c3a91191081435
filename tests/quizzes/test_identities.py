"""Marks reach the student who earned them."""

import pytest

from quizwright import QuizwrightError, grade_quiz, write_quiz


@pytest.fixture
def sit(tmp_path, read_csv, write_csv):
    """Print a quiz for the roster and two spare copies, and return its keys and a marker."""

    def quiz_for(*students):
        roster = write_csv(tmp_path / "roster.csv", [{"Name": n, "ID": i} for n, i in students])
        out = write_quiz("penalty", roster=roster, output=tmp_path / "out", seed=1).folder
        write_quiz(versions=2, output=out)

        def mark(*rows):
            scores = grade_quiz(out, write_csv(tmp_path / "answers.csv", rows), force=True).scores
            return [score.name for score in scores if score.total == score.out_of]

        return read_csv(out / "staff/key.csv"), mark

    return quiz_for


def test_a_mistyped_id_on_a_spare_copy_gives_nobody_else_the_marks(sit):
    (_, spare, _), mark = sit(("Robert Ray", "1002"))
    assert mark(spare | {"Name": "Bob Ray", "ID": "1002"}) == ["Robert Ray"]
    with pytest.raises(QuizwrightError, match="ID 1002 is Robert Ray's, not Zed Walkin's"):
        mark(spare | {"Name": "Zed Walkin", "ID": "1002"})


def test_rounded_ids_do_not_merge_two_visitors(sit):
    (_, first, second), mark = sit(("Robert Ray", "1002"))
    rounded = {"ID": "2.02401E+11"}
    visitors = first | rounded | {"Name": "Zed"}, second | rounded | {"Name": "Yan"}
    assert mark(*visitors) == ["Zed", "Yan"]


def test_the_order_of_a_names_words_can_tell_two_students_apart(sit):
    (first, second, *_), mark = sit(("Wei Li", ""), ("Li Wei", ""))
    assert mark(first | {"Name": "Li, Wei", "Version": ""}, second) == ["Wei Li", "Li Wei"]
    with pytest.raises(QuizwrightError, match="printed for Wei Li, not for Li Wei"):
        mark(first | {"Name": "Li Wei"}, second | {"Name": "Wei Li"})


def test_taking_one_order_of_words_for_another_is_said(sit, tmp_path, write_csv):
    sit(("Wei Li", ""))
    late = write_csv(tmp_path / "late.csv", [{"Name": "Li Wei"}])
    (note,) = write_quiz(roster=late, output=tmp_path / "out").notes
    assert note.endswith("printed for Wei Li.")
