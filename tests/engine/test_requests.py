import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import quizwright
from quizwright.errors import OutputError, UsageError
from quizwright.output import free_name, new_file


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("show rescael", "Did you mean 'rescale'"),
        ("list cor", "Did you mean 'core'"),
        ("show rescale --set q=0", "q must be greater than 0"),
        ("show rescale --set lam=-1", "lam must be 0 or more"),
        ("show rescale --set c=0", "c must be other than 0"),
        ("show rescale --set lamda=1", "Did you mean 'lam'"),
        ("show rescale --set q=9**9**9", "not a decimal or a fraction"),
        ("show rescale --set q=1e999999999", "not a decimal or a fraction"),
        ("show rescale --set q", "NAME=VALUE"),
        ("show rescale --set setting=moon", "no setting 'moon'"),
        ("show rescale --case selection-last", "Did you mean 'selection-lost'"),
        ("show rescale --set r=0 --case selection-lost", "case 'never-selected'"),
        ("show objective --set convention=halve", "Did you mean 'half'"),
        ("show standardize --set q=9,1 --set r=2.4", "q and r"),
        ("show explain-units --style exam", "no exam style"),
        ("list --bank nowhere", "not a bank"),
    ],
)
def test_a_bad_request_names_its_cause(run, arguments, cause):
    assert cause in run(*arguments.split(), status=2).stderr


def test_a_partial_pin_leaves_the_rest_to_the_draw():
    problems = [quizwright.show("rescale", {"lam": "0.5"}, seed=seed) for seed in range(5)]
    assert {problem.inputs["lam"] for problem in problems} == {"1/2"}
    assert len({problem.variant for problem in problems}) == 5


def test_a_tiny_pinned_key_gets_the_decimals_that_it_needs():
    problem = quizwright.show("soft-threshold", {"q": 1000, "r": "0.35", "lam": "0.3"})
    assert problem.parts[0].short_answer == r"\(0.000050\)"


AWKWARD = ["0", "1", "-1", "2", "1/3", "-0.001", "1e30", "1e-30", "400", "x", "0,0", "1,-1", "1;2"]


@pytest.mark.parametrize("name", [template.name for template in quizwright.list_templates()])
@settings(max_examples=12)
@given(data=st.data())
def test_any_pins_give_a_problem_or_a_usage_error(name, data):
    inputs = quizwright.show(name, seed=data.draw(st.integers(0, 20))).inputs
    changes = st.dictionaries(st.sampled_from(list(inputs)), st.sampled_from(AWKWARD), max_size=2)
    try:
        assert quizwright.show(name, inputs | data.draw(changes), seed=1).solution
    except UsageError as error:
        assert len(str(error).splitlines()) == 1


@given(st.text(max_size=30) | st.from_regex(r"rescale-[0-9a-z]{8,11}", fullmatch=True))
def test_any_target_is_shown_or_refused(target):
    with pytest.raises(UsageError):
        quizwright.show(target)


def test_list_json_describes_each_template(run):
    listed = {t["name"]: t for t in json.loads(run("list", "core", "--json").stdout)}
    assert len(listed) == 16 and "selection-lost" in listed["rescale"]["cases"]


@pytest.mark.parametrize("argument", ["--help", "list"])
def test_help_and_list_load_no_heavy_library(argument):
    command = [sys.executable, "-X", "importtime", "-m", "quizwright", argument]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.split()[-1] for line in report.splitlines()}
    assert "click" in loaded and not loaded & {"sympy", "numpy", "jinja2", "typst"}


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "set.html"
    path.write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), new_file(path, force=True) as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == b"old"
    assert free_name(path).name == "set-2.html"


def test_of_two_writers_at_once_the_later_is_refused(tmp_path):
    path = tmp_path / "set.html"
    with pytest.raises(OutputError, match="already exists"), new_file(path) as slow:
        slow.write(b"slow")
        with new_file(path) as quick:
            quick.write(b"quick")
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == b"quick"


@pytest.mark.parametrize(("name", "cause"), [("missing/a.pdf", "no folder"), (".", "a folder")])
def test_an_unwritable_path_is_named(tmp_path, name, cause):
    with pytest.raises(OutputError, match=cause), new_file(tmp_path / name, force=True):
        pass
