import re
import tomllib
from collections import Counter

import pytest

import quizwright
from quizwright.errors import InputError, TemplateError, UsageError
from support import ROOT

GUIDE = (ROOT / "docs" / "statements.md").read_text(encoding="utf-8")
BLOCKS = dict(re.findall(r"```(\w+)\n(.*?)```", GUIDE, re.DOTALL))
BUILT_IN = [t.name for t in quizwright.list_templates() if "statements" in t.tags]
SRM_SETS = {
    ("I only", "II only", "III only", "I, II and III"),
    ("None", "I and II only", "I and III only", "II and III only"),
}


@pytest.fixture
def bank(tmp_path):
    """Writes the guide's example, with another pool if one is given."""

    def write(pool=BLOCKS["toml"]):
        folder = tmp_path / "templates" / "bonds"
        folder.mkdir(parents=True)
        files = {"template.py": BLOCKS["python"], "text.md": BLOCKS["markdown"]}
        for name, text in (files | {"statements.toml": pool}).items():
            (folder / name).write_text(text, encoding="utf-8")
        return tmp_path

    return write


def pool_of(true, false, count=4):
    return "".join(
        f"[s{i}]\ntrue = '{true} {i}.'\nfalse = '{false} {i}.'\nreason = 'Because.'\n"
        for i in range(count)
    )


def test_the_guides_example_passes_check(bank, run):
    run("check", "bonds", "--bank", bank(), "--variants", 40, "--seed", 1, "--jobs", 1)


def test_order_and_option_set_make_no_new_variant(bank):
    # Two of the four statements clash, which leaves two trios with eight patterns each.
    folder = bank()
    assert len(quizwright.generate("bonds", 16, seed=1, banks=[folder])) == 16
    with pytest.raises(UsageError, match="only 16 distinct"):
        quizwright.generate("bonds", 17, seed=1, banks=[folder])


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_key_follows_from_the_printed_statements(name):
    path = ROOT / "templates" / name.replace("-", "_") / "statements.toml"
    pool = tomllib.loads(path.read_text(encoding="utf-8"))
    forms = {s[form]: (form == "true", s) for s in pool.values() for form in ("true", "false")}
    assert len(forms) == 2 * len(pool) >= 50
    letters = Counter()
    for problem in quizwright.generate(name, 300, seed=1):
        printed = {n: forms[text] for n, text in re.findall(r"\*\*(I+)\.\*\* (.+)", problem.stem)}
        ideas = [idea for _, statement in printed.values() for idea in statement.get("ideas", ())]
        assert len(printed) == 3 and len(ideas) == len(set(ideas))
        (part,) = problem.parts
        assert tuple(option.text for option in part.options[:4]) in SRM_SETS
        true = {numeral for numeral, (is_true, _) in printed.items() if is_true}
        claims = [set(re.findall(r"\bI+\b", option.text)) for option in part.options[:4]]
        assert part.correct == (claims.index(true) if true in claims else 4,)
        for claim, option in zip(claims, part.options, strict=False):
            explained = {n for n, (_, s) in printed.items() if s["reason"] in option.feedback}
            assert explained == claim ^ true
        letters[part.correct] += 1
    assert len(letters) == 5 and all(40 <= count <= 80 for count in letters.values())


def test_the_solution_judges_corrects_and_warns(bank):
    pins = {"statements": "duration,price-and-yield,coupon", "truth": "true,false,false"}
    steps = quizwright.show("bonds", pins, banks=[bank()]).solution_steps
    text = {step.label: step.text for step in steps}
    assert list(text) == [
        *("Method", "Statement I", "Statement II", "Statement III"),
        *("Conclusion", "Check", "Common mistake"),
    ]
    assert text["Statement II"] == "False. A higher yield discounts every payment more heavily."
    assert "II reads: The price falls when the yield rises." in text["Check"]
    assert text["Common mistake"].startswith("Confusing the yield with the coupon rate.")


@pytest.mark.parametrize(
    ("pool", "message"),
    [
        (
            pool_of("It is mostly so", "It is always so"),
            "always, never or only .* false form of s0",
        ),
        (pool_of("It can be so", "It is not so"), "can, may or usually .* true form of s0"),
        (pool_of("It is so, for good reasons", "It is not"), "longer wording .* true form of s0"),
        (pool_of("Up", "Up"), r"toml:1: in the statement 's0', it needs .* different false form"),
        (pool_of("Up", "On", 2), "at least three statements"),
        (pool_of("Up", "On") + "idea = ['x']", r"toml:13: .* 's3', .* unknown field `idea`"),
        (pool_of("Up", "On") + r"trap = '\(\oops\)'", r"toml:13: in the statement 's3'.*oops"),
        ("[s0\n", "statements.toml"),
    ],
)
def test_a_faulty_pool_is_refused_on_loading(bank, pool, message):
    with pytest.raises(TemplateError, match=message):
        quizwright.show("bonds", banks=[bank(pool)])


def test_a_pool_with_no_three_compatible_statements_says_so(bank):
    pool = pool_of("Up", "On").replace("reason", "ideas = ['same']\nreason")
    with pytest.raises(TemplateError, match="share no idea"):
        quizwright.show("bonds", banks=[bank(pool)])


@pytest.mark.parametrize(
    ("pins", "message"),
    [
        ({"statements": "premium,duration,cupon"}, "Did you mean 'coupon'"),
        ({"statements": "premium,premium,coupon"}, "three different names"),
        ({"truth": "true,false"}, "three values"),
    ],
)
def test_bad_pins_are_explained(bank, pins, message):
    with pytest.raises(InputError, match=message):
        quizwright.show("bonds", pins, banks=[bank()])


def test_the_numeral_one_never_reads_as_a_pronoun():
    pins = {"statements": "lambda-zero,kink,convex"}
    for truth, expected in (
        ("true,false,false", "Only statement I is true."),
        ("false,true,true", "Only statements II and III are true."),
        ("false,true,true", "Corrected, statement I reads:"),
        ("false,true,true", "That makes statement I look true"),
        ("false,true,true", "You misjudged statement I."),
    ):
        problem = quizwright.show("objective-facts", pins | {"truth": truth}, seed=1)
        feedback = [option.feedback for option in problem.parts[0].options]
        assert expected in " ".join([*feedback, *(step.text for step in problem.steps)])
