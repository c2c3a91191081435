import threading

import pytest

from printed import pdf_text
from quizwright.errors import QuizwrightError
from quizwright.sheets.typesetter import Typesetter


@pytest.mark.parametrize("jobs", [1, 3])
def test_documents_come_back_in_order_and_in_the_callers_thread(jobs):
    delivered = []
    with Typesetter(jobs) as typesetter:
        for number in range(60):
            # The first takes the longest.
            source = f"No{number} #lorem({1 if number else 2000})"
            typesetter.add(source, lambda pdf: delivered.append((pdf, threading.get_ident())))
        typesetter.finish()
    assert [pdf_text(pdf).split()[0] for pdf, _ in delivered] == [f"No{n}" for n in range(60)]
    assert {thread for _, thread in delivered} == {threading.get_ident()}


def test_a_failure_reaches_the_caller_and_leaves_no_thread():
    before, delivered = threading.active_count(), []
    with pytest.raises(QuizwrightError, match="unknown variable"), Typesetter(2) as typesetter:
        for source in ("fine", "#nonsense", "never delivered"):
            typesetter.add(source, delivered.append)
        typesetter.finish()
    assert len(delivered) == 1
    assert threading.active_count() == before
