"""Each check catches a template that is broken in just its way."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

import quizwright
from quizwright.checking import formats, marks
from quizwright.model import Mistake

NO_CERTIFICATE = ("def certify", "def unused")
FIVE_OPTIONS = (
    ("return Answers(", 'return Answers(Choice("shape", KEY, shuffle=SHUFFLE),'),
    ("at_least=0", "exam=False"),
    ('follows=earlier("area") / 2', "exam=False"),
    (
        "# Hint",
        "# Part shape\nName its shape.\n"
        + "".join(
            f"## Option {name}\n{text}\n\nYou misread it.\n"
            for name, text in zip(
                "vwxyz", ("Disc", "Kite", "A long rectangle", "Star", "Oval"), strict=True
            )
        )
        + "# Hint",
    ),
)


def say(text):
    return "## Check\n", f"## Check\n{text}\n"


def found(report, is_fault=True):
    return {finding.kind for finding in report.findings if finding.is_fault == is_fault}


def test_a_sound_template_passes_even_strictly(check):
    report = check(strict=True)
    assert (report.findings, report.certificate) == ((), "certified")
    assert (report.variants, report.relations, report.cases) == (25, 75, {"standard": 25})


@pytest.mark.parametrize(
    ("kind", "edits"),
    [
        ("false arithmetic", [(r"<< a >> \times", "<< a >> +")]),
        ("false arithmetic", [("<< area >> > ", "<< area >> < ")]),
        ("false arithmetic", [say(r"\(1/3 = 0.333\)")]),
        ("false arithmetic", [("You added the sides.", r"You used \(1 + 1 = 3\).")]),
        ("false arithmetic", [say("% if a > 60\n\\(2/3 \\approx 0.666\\)\n% endif")]),
        ("key not reached", [('<< area >> / 2 << key("half") >>', "A/2")]),
        ("key not reached", [("## Half [half]", "## Half [area]")]),
        ("two signs in a row", [say(r"\(5 + -<< a >>\)")]),
        ("negative zero", [("Multiply.", r"Start at \(-0.0\).")]),
        ("a coefficient of 1", [("its area", r"\(1x\)")]),
        ("scientific notation", [say('<< "%.1e" % 100000 >>')]),
        ("a negative base without brackets", [say(r"\(-<< b >>^2\)")]),
        ("wrong follow-through", [('earlier("area") / 2', 'earlier("area") * 2')]),
        ("key out of bounds", [("at_least=0", "at_most=100")]),
        ("mistake gives the key", [('"added": a + b', '"added": b * a')]),
        (
            "not reproducible",
            [("rng.number(2, 90)", "next(UP)"), ("def draw", "UP = iter(range(2, 999))\ndef draw")],
        ),
    ],
)
def test_a_fault_fails_with_an_id_that_shows_it(check, tmp_path, kind, edits):
    report = check(*edits)
    assert (found(report), report.passed) == ({kind}, False)
    example = report.findings[0].example
    if kind != "not reproducible":
        assert quizwright.show(example, banks=tmp_path / "bank").id == example


@pytest.mark.parametrize(
    ("kind", "edit", "words"),
    [
        ("wrong key", ('"area", a * b,', '"area", a * b + 1,'), "rejects its keys (ID plots-"),
        ("error", ("a, b = given", "a, b = given; 1 // int(a < 60)"), "template.py:16"),
        ("error", ("<< b >>.", "<< c >>."), "text.md:5"),
        ("error", say(r"\(\frac{1}\)"), "text.md"),
        ("error", ("def solve", "def solve("), "template.py"),
    ],
)
def test_an_engine_error_is_reported_and_not_raised(check, kind, edit, words):
    report = check(edit)
    assert found(report) == {kind}
    assert words in report.findings[0].detail


@pytest.mark.parametrize(
    ("kind", "edits"),
    [
        ("uncertified", [NO_CERTIFICATE]),
        ("weak certificate", [(" and keys.half + keys.half == keys.area", "")]),
        ("no Method step", [("## Method", "## Area")]),
        ("no Check step", [("## Check", "## Check [half]")]),
        ("no Common mistake step", [('mistakes={"whole": a * b}, ', "")]),
        ("refers to another part", [("of half of it", "of half of part (a)")]),
        ("repeated value", [say(r"\(b = << b >> = << b >>\)")]),
        ("unchecked arithmetic", [say(r"\(7 \bmod 2 = 1\)")]),
        ("nothing to ask", [FIVE_OPTIONS[1], FIVE_OPTIONS[2]]),
    ],
)
def test_falling_short_of_the_standard_is_a_note_unless_strict(check, kind, edits):
    report = check(*edits)
    assert (report.passed, found(report, is_fault=False)) == (True, {kind})
    assert found(check(*edits, strict=True, variants=3)) == {kind}


def test_a_stated_reason_excuses_the_certificate(check):
    report = check(NO_CERTIFICATE, ('"Plots"', '"Plots"\nno_certificate = "A definition."'))
    assert (report.certificate, report.findings) == ("exempt", ())


def test_few_variants_and_a_common_key_are_noticed(check):
    edit = (
        'rng.number(2, 90), rng.number("1.1", "9.9", step="0.1")',
        "rng.pick([4] * 9 + [5, 7]), 3",
    )
    report = check(edit, variants=60)
    assert found(report, is_fault=False) >= {"few variants", "common key"}
    assert (report.distinct, report.estimated_distinct) == (3, 3)


def test_the_estimate_of_variants_is_near_the_truth(check):
    report = check(("number(2, 90)", "number(3, 7)"), variants=200)
    assert report.estimated_distinct == pytest.approx(5 * 89, rel=0.3)


@pytest.mark.parametrize(
    ("key", "shuffle", "strategy"), [("'w'", "False", "always B"), ("'x'", "True", "the longest")]
)
def test_a_guessable_choice_fails(check, key, shuffle, strategy):
    report = check(*FIVE_OPTIONS, ("KEY", key), ("SHUFFLE", shuffle))
    assert found(report) == {"guessable"}
    assert report.blind_scores[strategy] == 1


def test_a_key_that_is_mostly_zero_is_guessable(check):
    edits = (
        ("Positive\n\n", "int\n\n"),
        ('rng.number("1.1", "9.9", step="0.1")', "rng.pick([0, 0, 3])"),
    )
    report = check(*edits, ("<< area >> > << a >>", "1 > 0"), variants=100)
    assert "guessable" in found(report)
    assert report.blind_scores["0 when offered"] > 0.5


def test_an_evenly_spread_choice_passes(check):
    assert check(*FIVE_OPTIONS, ("KEY", "'vwxyz'[a % 5]"), ("SHUFFLE", "False")).passed


def test_a_choice_must_follow_from_the_true_keys(check):
    follows = "True, follows={'v': earlier('area') > 0}"
    edits = (
        ('Choice("shape", KEY, shuffle=SHUFFLE),', ""),
        ("    )\n", f"Choice('shape', 'w', shuffle={follows}))\n"),
    )
    assert "wrong follow-through" in found(check(*FIVE_OPTIONS, *edits))


def test_text_that_only_the_typesetter_refuses_is_caught(check):
    report = check(("A plot", "A \U0003fff0 plot"), variants=2)
    assert any(kind.startswith("cannot be set in") for kind in found(report))


def test_the_compiler_names_the_problem_at_fault(bank):
    good = quizwright.show("plots", seed=1, banks=bank())
    bad = replace(good, stem="A \U0003fff0 plot.")
    assert [problem for problem, _ in formats.typesetting_flaws([good, bad])] == [bad]


def test_a_figure_that_cannot_be_drawn_is_caught(check):
    edit = "    )\n", "figures={'map': 'not a plot'})\n"
    assert found(check(edit, variants=2)) & {"cannot draw the figure 'map'", "error"}


@pytest.mark.parametrize(
    "changes",
    [
        {"decimals": 4},
        {"answer": Fraction(1, 200)},
        {"answer": Fraction(1, 3), "mistakes": (Mistake("near", Fraction("0.334"), ""),)},
    ],
)
def test_a_part_that_breaks_the_marking_rule_is_caught(bank, changes):
    part = quizwright.show("plots", seed=1, banks=bank()).parts[0]
    assert not list(marks.marking_flaws(part))
    assert [flaw.kind for flaw in marks.marking_flaws(replace(part, **changes))] == ["marking"]


def test_exam_options_that_miss_the_key_are_caught(bank):
    question = quizwright.show("plots", {"a": 3, "b": 5}, seed=1, style="exam", banks=bank())
    (asked,) = question.parts
    parts = quizwright.show("plots", {"a": 3, "b": 5}, banks=bank()).parts
    for part in parts:
        assert bool(list(marks.option_flaws(asked, part))) == (part.name != asked.name)
