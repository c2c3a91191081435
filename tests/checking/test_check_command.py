import re
import shutil

import quizwright


def test_a_sound_bank_gets_one_row_a_template(run, bank):
    result = run("check", "--bank", bank(), "--variants", 20, "--seed", 1)
    heading, row, _, summary = result.stdout.splitlines()
    assert heading.split()[:3] == ["Template", "Result", "Certificate"]
    assert row.split()[:6] == ["plots", "ok", "certified", "0", "60", "20/20"]
    assert summary.startswith("1 of 1 template passed")


def test_a_fault_exits_1_with_an_id_for_show(run, bank):
    folder = bank((r"<< a >> \times", "<< a >> +"))
    output = run("check", "--bank", folder, "--variants", 5, status=1).stdout
    first_factor, problem_id = re.search(r": (\d+) \+ .* is false.*\n +see (\S+)", output).groups()
    assert f"measures {first_factor} by" in run("show", problem_id, "--bank", folder).stdout


def test_an_uncertified_template_is_reported_and_passes(run, bank):
    arguments = "check", "--bank", bank(("def certify", "def unused")), "--variants", 2
    assert "note: uncertified" in run(*arguments).stdout
    assert "fault: uncertified" in run(*arguments, "--strict", status=1).stdout


def test_a_template_that_does_not_load_leaves_the_others_checked(run, bank):
    folder = bank()
    shutil.copytree(folder / "templates" / "plots", folder / "templates" / "broken")
    (folder / "templates" / "broken" / "template.py").write_text("import nothing_of_the_kind")
    output = run("check", "--bank", folder, "--variants", 2, status=1).stdout
    assert re.search(r"broken +FAILED.*\nplots +ok", output)
    assert "template.py:1" in output


def test_workers_change_nothing(bank):
    folder = bank(("## Check\n", "## Check\n% if a > 80\n\\(1 = 2\\)\n% endif\n"))
    one, two = (
        quizwright.check_templates(variants=400, seed=3, banks=folder, jobs=jobs) for jobs in (1, 2)
    )
    assert one == two
    assert not one.passed


def test_too_many_variants_are_refused(run):
    assert "must be from 1 to" in run("check", "--variants", 10**9, status=2).stderr
