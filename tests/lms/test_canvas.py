"""What Canvas's two parsers were seen to do, held without them."""

import re
from fractions import Fraction
from zipfile import ZipFile

import lxml.html
import pytest
from lxml import etree
from msgspec.structs import replace

import quizwright
from quizwright.lms.canvas_item import render
from quizwright.marking import band
from quizwright.model import ChoicePart, MultiPart, NumberPart, WrittenPart

TYPES = {
    NumberPart: "numerical_question",
    ChoicePart: "multiple_choice_question",
    MultiPart: "multiple_answers_question",
    WrittenPart: "essay_question",
}


def read(path, ending):
    with ZipFile(path) as archive:
        (name,) = (name for name in archive.namelist() if re.search(ending, name))
        root = etree.fromstring(archive.read(name))
    for node in root.iter():
        node.tag = etree.QName(node).localname
    return root


def quiz(path):
    return read(path, r"/q\w+\.xml$")


def asked(sample):
    """Each part of each problem with its item, in the order of the groups."""
    groups = {}
    for problem in sample.problems:
        for part in problem.parts:
            name = part.name if len(problem.parts) > 1 else ""
            groups.setdefault((problem.template, name), []).append((problem, part))
    sections = quiz(sample.file("canvas")).xpath("assessment/section/section")
    return [
        (*member, item)
        for members, section in zip(groups.values(), sections, strict=True)
        for member, item in zip(members, section.findall("item"), strict=True)
    ]


def feedback(item, ident):
    return item.findtext(f"itemfeedback[@ident='{ident}']/flow_mat/material/mattext", "")


def test_each_group_picks_one_question_of_the_right_type_and_worth(sample):
    for _, part, item in asked(sample):
        worth = str(getattr(part, "points", 1))
        assert item.xpath(".//fieldentry/text()")[:2] == [TYPES[type(part)], worth]
        assert item.getparent().findtext(".//selection_number") == "1"
        assert len(item.findall("presentation/material/mattext")) == 1
        if len(set(item.getparent().xpath("item//qtimetadatafield[2]/fieldentry/text()"))) == 1:
            assert item.getparent().findtext(".//points_per_item") == worth


@pytest.mark.parametrize("name", ["steps", "awkward"])
def test_the_key_is_the_only_number_with_a_condition(samples, name):
    numbers = [(part, item) for _, part, item in asked(samples(name)) if type(part) is NumberPart]
    assert numbers
    for part, item in numbers:
        center, margin = band(part.answer, part.decimals)
        values = item.xpath("resprocessing//*[starts-with(name(), 'var')]")
        assert [(value.tag, Fraction(value.text)) for value in values] == [
            ("varequal", center),
            ("vargte", center - margin),
            ("varlte", center + margin),
        ]
        assert all(re.fullmatch(r"-?\d+(\.\d{1,4})?", value.text) for value in values)
        assert feedback(item, "general_incorrect_fb").count("If you got") == len(part.mistakes)


def test_the_scoring_condition_of_a_choice_comes_last(sample):
    choices = [(part, item) for _, part, item in asked(sample) if isinstance(part, ChoicePart)]
    assert choices
    for part, item in choices:
        idents = item.xpath(".//response_label/@ident")
        *comments, scoring = item.findall("resprocessing/respcondition")
        assert {condition.get("continue") for condition in comments} == {"Yes"}
        right = scoring.xpath(".//varequal[not(parent::not)]/text()")
        assert right == [idents[index] for index in part.correct]
        wrong = [ident for ident in idents if ident not in right] if part.multiple else []
        assert scoring.xpath(".//not/varequal/text()") == wrong
        for ident, option in zip(idents, part.options, strict=True):
            assert bool(feedback(item, f"{ident}_fb")) == bool(option.feedback)


def test_names_that_canvas_leaves_alone(sample):
    root = quiz(sample.file("canvas"))
    idents = root.xpath("//assessment/@ident | //section/@ident | //item/@ident")
    assert len(set(idents)) == len(idents)
    assert all(re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", ident) for ident in idents)
    for ident in root.xpath("//itemfeedback/@ident"):
        assert re.fullmatch(r"general_fb|general_incorrect_fb|\d+_fb", ident)
    settings = read(sample.file("canvas"), f"^{idents[0]}/assessment_meta.xml$")
    assert settings.findtext("shuffle_answers") == "false"
    assert int(settings.findtext("points_possible")) == sum(
        map(int, root.xpath("//points_per_item/text()"))
    )


def test_math_and_comments_in_the_forms_that_canvas_shows(sample):
    root = quiz(sample.file("canvas"))
    for text in root.xpath("//mattext/text()"):
        assert not re.search(r"(?<!\\)\\\[|<math|data:image", text)
    for text in root.xpath("//itemfeedback//mattext/text() | //response_label//mattext/text()"):
        assert not re.fullmatch(r"(<p>)?[^<]*(</p>)?", text), "it would be kept as plain text"


def test_a_part_stands_alone_and_shows_no_other(awkward):
    texts = {
        part.name: (item.findtext("presentation/material/mattext"), feedback(item, "general_fb"))
        for problem, part, item in asked(awkward)
        if problem is awkward.problems[0]
    }
    question, solution = texts["third"]
    assert r"0 < β < 1 and \(0<a<b\)" in lxml.html.fromstring(question).text_content()
    assert question.count("Give ") == 2, "the prompt and its decimals"
    assert "(c)" not in question + solution
    assert "Third." in solution
    assert "Large." not in solution
    assert "jargon" not in solution
    assert "jargon" in texts["essay"][1]


def test_no_part_is_told_to_carry_values_from_another(samples):
    steps = samples("steps")
    assert any("Carry unrounded" in problem.question for problem in steps.problems)
    assert "Carry unrounded" not in etree.tostring(quiz(steps.file("canvas")), encoding="unicode")


def test_images_are_files_in_the_manifest(awkward):
    path = awkward.file("canvas")
    texts = "".join(quiz(path).xpath("//mattext/text()"))
    used = set(re.findall(r'src="%24IMS-CC-FILEBASE%24/([^"]+)"', texts))
    listed = read(path, "imsmanifest").xpath("//resource[@type='webcontent']/file/@href")
    assert used
    assert sorted(used) == sorted(listed)
    with ZipFile(path) as archive:
        assert all(archive.read(name).startswith(b"\x89PNG") for name in used)
        assert b"v2p" not in archive.read("imsmanifest.xml")


def test_two_packages_share_no_identifier(tmp_path):
    requests = [{}, {"seed": 2}, {"variants": 4}, {"picks": "rescale penalty"}, {"title": "Two"}]
    idents = []
    for number, change in enumerate(requests):
        request = {"picks": "rescale", "variants": 3, "seed": 1} | change
        (path,) = quizwright.export_bank("canvas", tmp_path / f"{number}.zip", **request).files
        idents += quiz(path).xpath("//assessment/@ident | //item/@ident")
    assert len(set(idents)) == len(idents)


def test_a_question_that_canvas_would_replace_is_refused(awkward):
    with pytest.raises(quizwright.QuizwrightError, match="'one-part' is longer than the 16 kB"):
        render(replace(awkward.problems[-1], stem="Word. " * 3000))
