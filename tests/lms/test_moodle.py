"""What Moodle 4.3's importer and grader were seen to do, held without a Moodle."""

import html
import re
from base64 import b64decode
from fractions import Fraction
from typing import NamedTuple

import lxml.html
import pytest
from lxml import etree

import quizwright
from quizwright.lms.cloze import defuse
from quizwright.marking import mark_choice, mark_number
from quizwright.markup.plain import to_plain
from quizwright.model import NumberPart, WrittenPart

SHARES = [Fraction(k, n) for n in (5, 6, 10) for k in range(n + 1)]
SHARES += [Fraction(3, 4), *(Fraction(1, n) for n in (4, 7, 8, 9, 20))]
FIELD = re.compile(r"\{1:(NUMERICAL|MCV|MR):(.*?)(?<!\\)\}", re.DOTALL)
PLAIN_DECIMAL = re.compile(r"-?\d+(\.\d+)?", re.ASCII)


class Answer(NamedTuple):
    credit: Fraction
    text: str
    margin: str
    feedback: str


def questions(path):
    return etree.parse(path).xpath("question[@type != 'category']")


def categories(path):
    return etree.parse(path).xpath("question/category/text/text()")


def cloze_answers(kind, source):
    rows = []
    for alternative in re.split(r"(?<!\\)(?<!&amp;)~", source):
        text, *feedback = re.split(r"(?<![\\&])#", alternative)
        text, feedback = (
            html.unescape(piece.replace(r"\}", "}").replace(r"\#", "#"))
            for piece in (text, "".join(feedback))
        )
        credit, text = (1, text[1:]) if text[0] == "=" else (0, text.removeprefix("%0%"))
        text, margin = text.split(":") if kind == "NUMERICAL" else (text, "")
        rows.append(Answer(Fraction(credit), text, margin, feedback))
    if kind != "MR":
        return rows
    right = sum(row.credit for row in rows)
    return [row._replace(credit=(row.credit or -1) / right) for row in rows]


def answers_by_part(question):
    if question.get("type") == "cloze":
        return [cloze_answers(*f) for f in FIELD.findall(question.findtext("questiontext/text"))]
    return [
        [
            Answer(
                Fraction(answer.get("fraction")) / 100,
                answer.findtext("text"),
                answer.findtext("tolerance"),
                answer.findtext("feedback/text"),
            )
            for answer in question.findall("answer")
        ]
    ]


def marked_parts(sample):
    ours = [p for problem in sample.problems for p in problem.parts if type(p) is not WrittenPart]
    marked = [q for q in questions(sample.file("moodle")) if q.get("type") != "essay"]
    return list(zip(ours, (part for q in marked for part in answers_by_part(q)), strict=True))


def first_words(text):
    return re.findall("[a-z]+", text.split("\\")[0])[:4]


def test_numbers_are_marked_by_our_rule_with_the_first_hit_deciding(samples, typed_numbers):
    for name in ("steps", "awkward"):
        numbers = [pair for pair in marked_parts(samples(name)) if type(pair[0]) is NumberPart]
        assert numbers
        for part, answers in numbers:
            assert all(PLAIN_DECIMAL.fullmatch(n) for a in answers for n in (a.text, a.margin))
            for value in map(Fraction, typed_numbers(part)):
                hits = (a for a in answers if abs(Fraction(a.text) - value) <= Fraction(a.margin))
                hit, mark = next(hits, Answer(0, "", "", "")), mark_number(part, value)
                assert hit.credit == mark.credit
                assert bool(hit.feedback) == bool(mark.feedback)
                assert all(word in hit.feedback for word in first_words(mark.feedback))


def test_choices_are_marked_by_our_rule(sample, ticked_options):
    choices = [pair for pair in marked_parts(sample) if type(pair[0]) is not NumberPart]
    assert choices
    for part, answers in choices:
        assert [bool(a.feedback) for a in answers] == [bool(o.feedback) for o in part.options]
        for picked in ticked_options(part):
            credit = max(0, sum(answers[index].credit for index in picked))
            assert credit == pytest.approx(mark_choice(part, picked).credit, abs=1e-6)


def test_only_values_that_the_importer_accepts(sample):
    root = etree.parse(sample.file("moodle"))
    percents = {abs(Fraction(percent)) for percent in root.xpath("//@fraction")}
    assert percents <= {round(100 * share, 5) for share in SHARES}
    assert set(root.xpath("//shuffleanswers/text()")) == {"false"}
    assert set(root.xpath("//answernumbering/text()")) == {"ABCD"}
    assert set(root.xpath("//single/text()")) <= {"true", "false"}
    assert not root.xpath("//text/*")
    idnumbers = root.xpath("//idnumber/text()")
    assert len(set(idnumbers)) == len(questions(sample.file("moodle")))
    assert max(map(len, idnumbers)) <= 100


def test_every_question_has_a_solution_tags_and_a_hint_where_one_can_show(sample):
    templates = {problem.template for problem in sample.problems}
    for question in questions(sample.file("moodle")):
        assert "<strong>" in question.findtext("generalfeedback/text")
        assert question.findtext("tags/tag/text") in templates
        assert bool(question.findtext("hint/text")) == (question.get("type") != "essay")


def test_a_question_with_a_number_asks_for_decimals(sample):
    for question in questions(sample.file("moodle")):
        text = question.findtext("questiontext/text")
        has_number = question.get("type") == "numerical" or ":NUMERICAL:" in text
        assert bool(re.search(r"Type (a decimal|decimals), not", text)) == has_number


def test_the_width_of_a_box_says_nothing_about_the_key(samples):
    clozes = [q for q in questions(samples("steps").file("moodle")) if q.get("type") == "cloze"]
    boxes = [part for q in clozes for part in answers_by_part(q) if part[0].margin]
    assert len({max(len(answer.text) for answer in box) for box in boxes}) == 1


def test_each_kind_of_part_has_its_type_and_marks(awkward):
    found = questions(awkward.file("moodle"))[-5:]
    assert {
        problem.case: (question.get("type"), question.findtext("defaultgrade"))
        for problem, question in zip(awkward.problems[-5:], found, strict=True)
    } == {
        "number": ("numerical", "1"),
        "choice": ("multichoice", "1"),
        "three-right": ("multichoice", "1"),
        # 1/11 is not on the list of fractions, which does not bind a cloze.
        "eleven-right": ("cloze", "1"),
        "written": ("essay", "4"),
    }


def test_written_parts_leave_the_cloze_for_a_category_of_their_own(awkward):
    cloze, essay = questions(awkward.file("moodle"))[:2]
    assert (cloze.get("type"), essay.get("type")) == ("cloze", "essay")
    assert "manager" in essay.findtext("questiontext/text")
    assert "Avoids jargon" in essay.findtext("graderinfo/text")
    assert "jargon" not in etree.tostring(cloze, encoding="unicode")
    title = 'Quizwright/ //Importers// / Signs: a&lt;b and c>d & "e//f" :: g'
    assert categories(awkward.file("moodle"))[:2] == [f"{title} ", f"{title} (written) "]


def test_a_category_for_each_template(samples):
    steps = samples("steps")
    found = {name.removesuffix(" (written)") for name in categories(steps.file("moodle"))}
    assert len(found) == len(quizwright.list_templates())
    assert not any("$course$" in name for name in found)


def test_text_survives_xml_and_then_html(awkward):
    source = questions(awkward.file("moodle"))[0].findtext("questiontext/text")
    shown = lxml.html.fromstring(source).text_content()
    assert r"0 < β < 1 and \(0<a<b\)" in shown
    assert "f(y) (n) :) {#1} {1:SA:=x} ]]> _____ <b>stays</b>" in shown
    assert "(h) Is" in shown
    for active in ("(y)", "(n)", "(h)", ":)", "{#1}", "{1:SA", "_____"):
        assert active not in source


def test_defusing_leaves_math_delimiters_whole():
    assert defuse(r"\(y) + 1\) and \(n\)") == r"\(&#121;) + 1\) and \(n\)"


def test_choices_and_feedback_survive_the_cloze_syntax(awkward):
    signs = answers_by_part(questions(awkward.file("moodle"))[0])[4]
    texts = [lxml.html.fromstring(t).text_content() for a in signs for t in (a.text, a.feedback)]
    assert texts == [
        r"(A) \(\{1,2\}\) ~ #1 & more",
        r"Yes: \(\begin{pmatrix}1&2\\3&4\end{pmatrix}\)",
        r"(B) =50% \(a<b\) &",
        "You chose } ~ # and a backslash \\",
        "(C) Neither",
        "You chose a < b.",
    ]


def test_a_pop_up_has_no_tex(awkward):
    zero = answers_by_part(questions(awkward.file("moodle"))[0])[0]
    assert html.unescape(zero[1].feedback) == to_plain(
        awkward.problems[0].parts[0].mistakes[0].feedback
    )
    assert "\\" not in zero[1].feedback


def test_a_field_holds_the_figures_that_it_shows_and_a_solution_none(awkward):
    question = questions(awkward.file("moodle"))[0]
    text, (file,) = question.findtext("questiontext/text"), question.xpath(".//file")
    assert re.findall(r'@@PLUGINFILE@@/([^"]+)', text) == [file.get("name")]
    assert etree.fromstring(b64decode(file.text)).tag.endswith("svg")
    assert text.count("data:image/svg+xml") == 2
    assert "<img" not in question.findtext("generalfeedback/text")


def test_split_files_fit_stand_alone_and_hold_the_same_questions(tmp_path):
    request = {"picks": "rescale penalty", "variants": 15, "seed": 1}
    (whole,) = quizwright.export_bank("moodle", tmp_path / "whole.xml", **request).files
    pieces = quizwright.export_bank("moodle", tmp_path / "b.xml", split_mb=0.03, **request).files
    assert [piece.name for piece in pieces[:3]] == ["b.xml", "b-2.xml", "b-3.xml"]
    assert all(20_000 < piece.stat().st_size <= 30_000 for piece in pieces[:-1])
    assert pieces[-1].stat().st_size <= 30_000

    def placed(path):
        above = "preceding-sibling::question[@type='category'][1]/category/text/text()"
        return [(q.xpath(above), etree.tostring(q)) for q in questions(path)]

    assert [entry for piece in pieces for entry in placed(piece)] == placed(whole)
