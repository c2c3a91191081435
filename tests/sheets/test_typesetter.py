import threading

import pytest

from printed import pdf_text
from quizwright.errors import QuizwrightError
from quizwright.sheets.typesetter import Document, Typesetter


@pytest.mark.parametrize("jobs", [1, 3])
def test_documents_come_back_in_order_and_in_the_callers_thread(jobs):
    delivered = []

    def deliver(pdf):
        delivered.append((pdf, threading.get_ident()))

    # The first takes the longest.
    documents = [Document(f"No{n} #lorem({1 if n else 2000})", deliver) for n in range(60)]
    with Typesetter(jobs) as typesetter:
        typesetter.add(*documents[:3])
        for document in documents[3:]:
            typesetter.add(document)
        typesetter.finish()
    assert [pdf_text(pdf).split()[0] for pdf, _ in delivered] == [f"No{n}" for n in range(60)]
    assert {thread for _, thread in delivered} == {threading.get_ident()}


def test_a_failure_reaches_the_caller_and_leaves_no_thread():
    before, delivered = threading.active_count(), []
    with pytest.raises(QuizwrightError, match="unknown variable"), Typesetter(2) as typesetter:
        for source in ("fine", "#nonsense", "never delivered"):
            typesetter.add(Document(source, delivered.append))
        typesetter.finish()
    assert len(delivered) == 1
    assert threading.active_count() == before
