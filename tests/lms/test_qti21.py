"""The QTI 2.1 package against the official schema, and its scoring under pyslet."""

import os
import subprocess
import warnings
from fractions import Fraction
from zipfile import ZipFile

import pytest
from lxml import etree
from msgspec.structs import replace

from quizwright.lms import qti21
from quizwright.lms.bank import Bank, Section
from quizwright.lms.mathml2 import mathml2
from quizwright.marking import mark_choice, mark_number
from quizwright.markup.latex_symbols import ONE_ARGUMENT, SYMBOLS, TWO_ARGUMENTS
from quizwright.markup.maths import MarkupError, vet
from quizwright.model import OPTION_LETTERS, ChoicePart, NumberPart
from support import program, shared

with warnings.catch_warnings():
    # pyslet dates from 2017.
    warnings.simplefilter("ignore")
    from pyslet.qtiv2 import expressions, variables, xml

pytestmark = pytest.mark.filterwarnings("ignore:.* is deprecated, use:DeprecationWarning")

NAMES = {
    "q": "http://www.imsglobal.org/xsd/imsqti_v2p1",
    "cp": "http://www.imsglobal.org/xsd/imscp_v1p1",
}


def assert_valid(package, folder):
    schemas = shared("formats/qti21-schema")
    with ZipFile(package) as archive:
        archive.extractall(folder)
    schema = schemas / "www.imsglobal.org/xsd/imsqti_v2p1.xsd"
    files = [folder / "test.xml", *folder.glob("q*.xml")]
    run = subprocess.run(
        [program("xmllint"), "--noout", "--nonet", "--schema", schema, *files],
        env=os.environ | {"XML_CATALOG_FILES": (schemas / "catalog.xml").as_uri()},
        capture_output=True,
        text=True,
    )
    assert [line for line in run.stderr.splitlines() if "validity error" in line] == []
    assert run.stderr.count(" validates") == len(files) > 1


def items(sample):
    with ZipFile(sample.file("qti21")) as archive:
        test = etree.fromstring(archive.read("test.xml"))
        sources = [archive.read(name) for name in test.xpath("//@href")]
    return zip(sample.problems, sources, strict=True)


class Grader:
    def __init__(self, source):
        root = etree.fromstring(source)
        self.responses = root.xpath("q:responseDeclaration/@identifier", namespaces=NAMES)
        self.comments = {
            comment.get("identifier"): "".join(comment.itertext())
            for comment in root.xpath("q:modalFeedback", namespaces=NAMES)
        }
        # pyslet cannot render MathML, and reads a pair of tolerances as one string.
        etree.strip_elements(root, "{*}itemBody", "{*}modalFeedback")
        document = xml.QTIDocument()
        document.read(src=etree.tostring(root))
        self.item = document.root
        for test in self.item.find_children_depth_first(expressions.Equal):
            test.tolerance = "".join(test.tolerance).split()

    def grade(self, entries):
        """The score and the comments besides the solution, for entries by part index."""
        state = variables.ItemSessionState(self.item)
        state.begin_session()
        state.begin_attempt()
        for index, entry in entries.items():
            state[self.responses[index]].set_value(entry)
        state.end_attempt()
        solution, *shown = sorted(state["FEEDBACK"].get_values(), reverse=True)
        assert solution == "SOLUTION"
        return state["SCORE"].value, " ".join(self.comments[name] for name in shown)


def letters(part, picked):
    names = [OPTION_LETTERS[index] for index in picked]
    return names if part.multiple else names[0]


def test_items_and_test_are_valid(sample, tmp_path):
    assert_valid(sample.file("qti21"), tmp_path)


def test_every_formula_that_a_template_may_use_is_valid(awkward, tmp_path):
    lines = shared("formulas.txt").read_text(encoding="utf-8").split("% Malformed")[0].splitlines()
    formulas = [
        *lines[1:],
        *(rf"a \{name} b" for name in sorted(SYMBOLS)),
        *(rf"\{name}{{ab}}" for name in sorted(ONE_ARGUMENT)),
        *(rf"\{name}{{a}}{{b}}" for name in sorted(TWO_ARGUMENTS)),
        r"a\!b\,c\:d\;e\hspace{1cm}\color{red}\not=\sum\limits_i\int\nolimits_0\Bigg(",
        r"\begin{array}{|l|c|}\hline a&b\\[2pt]c&d\\\hline\end{array}",
        r"\begin{gathered}a\\b\end{gathered}",
    ]
    stems = [rf"\({tex}\) and \[{tex}\]" for tex in formulas]
    stems = [stem for stem in stems if is_accepted(stem)]
    assert len(stems) > 250
    stems.append("| A header alone |\n|--|\n\n> Quoted\n\n---\n\n### Heading\n\nOne  \ntwo")
    problem = replace(awkward.problems[-1], stem="\n\n".join(stems))
    with (tmp_path / "all.zip").open("wb") as stream:
        bank = Bank((Section("all", "All", "Topic", ()),), 1)
        qti21.write(bank, iter([qti21.render(problem)]), lambda: stream)
    assert_valid(tmp_path / "all.zip", tmp_path)


def is_accepted(markdown):
    try:
        vet(markdown)
    except MarkupError:
        return False
    return True


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\begin{aligned}a&=b\end{aligned}", 'columnalign="right"'),
        (r"\tfrac12", '<mstyle displaystyle="false"><mfrac><mn>1</mn><mn>2</mn></mfrac></mstyle>'),
        (r"\textbf{a}", '<mtext mathvariant="bold">a</mtext>'),
        (r"\begin{array}{c|cc}a&b&c\\\hline d&e&f\end{array}", 'columnlines="solid none"'),
        ("x=-1", '<mo form="prefix">−</mo>'),
        (r"\overline{x}", ">¯</mo>"),
    ],
)
def test_older_mathml_keeps_the_layout(tex, expected):
    assert expected in mathml2(tex, True)


def test_formulas_of_one_shape_keep_their_own_numbers():
    for numbers in (["1.5", "20", "3"], ["7", "0.25", "1.5"]):
        tex = r"\begin{{aligned}}a&=\tfrac{{{}}}{{{}}}\\&={}\end{{aligned}}".format(*numbers)
        assert [n.text for n in etree.fromstring(mathml2(tex, True)).iter("{*}mn")] == numbers


def test_pyslet_scores_keys_mistakes_and_blanks_as_we_do(sample, typed_numbers, ticked_options):
    for problem, source in items(sample):
        grader, keys = Grader(source), {}
        assert grader.grade({}) == (0, "")
        for index, part in enumerate(problem.parts):
            if isinstance(part, NumberPart):
                keys[index] = float(part.answer)
                trials = [(float(n), mark_number(part, Fraction(n))) for n in typed_numbers(part)]
            elif isinstance(part, ChoicePart):
                keys[index] = letters(part, part.correct)
                trials = [(letters(part, p), mark_choice(part, p)) for p in ticked_options(part)]
            else:
                continue
            for entry, mark in trials:
                score, comments = grader.grade({index: entry})
                assert score == pytest.approx(mark.credit), (problem.id, part.name, entry)
                opening = mark.feedback.split("\\")[0].split()
                assert all(word in comments for word in opening if word.isalpha())
        assert grader.grade(keys)[0] == len(keys)


def test_an_item_with_a_table_brings_the_rules_for_it(awkward):
    styled = [(b"<table" in source, b"<stylesheet" in source) for _, source in items(awkward)]
    assert set(styled) == {(True, True), (False, False)}


def test_the_maximum_counts_written_points(awkward):
    _, source = next(items(awkward))
    maximum = "q:outcomeDeclaration[@identifier='MAXSCORE']//q:value/text()"
    assert etree.fromstring(source).xpath(maximum, namespaces=NAMES) == ["11"]


def test_a_section_a_template_picks_one_and_the_manifest_lists_every_file(sample):
    with ZipFile(sample.file("qti21")) as archive:
        test, manifest = (
            etree.fromstring(archive.read(n)) for n in ("test.xml", "imsmanifest.xml")
        )
        stored = set(archive.namelist())
    sections = test.xpath("//q:assessmentSection[q:selection/@select = 1]", namespaces=NAMES)
    assert len(sections) == len({problem.template for problem in sample.problems})
    assert {len(s.findall("q:assessmentItemRef", NAMES)) for s in sections} == {sample.variants}
    assert {*manifest.xpath("//cp:file/@href", namespaces=NAMES), "imsmanifest.xml"} == stored
    needed = manifest.xpath("//cp:dependency/@identifierref", namespaces=NAMES)
    assert needed == test.xpath("//q:assessmentItemRef/@identifier", namespaces=NAMES)
    for _, source in items(sample):
        assert set(etree.fromstring(source).xpath("//@src | //*[@type]/@href")) <= stored


def test_every_interaction_has_its_declaration(sample):
    """The schema does not check this."""
    for problem, source in items(sample):
        root = etree.fromstring(source)
        declared = root.xpath("q:responseDeclaration/@identifier", namespaces=NAMES)
        assert root.xpath("//@responseIdentifier") == declared
        assert len(set(declared)) == len(problem.parts)
