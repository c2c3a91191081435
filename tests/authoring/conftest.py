import pytest

import quizwright


@pytest.fixture
def loan(tmp_path):
    """A bank holding the starter template, with `edit(file, old, new)` to change it."""

    class Bank:
        path = tmp_path / "my bank"
        files = quizwright.new_template("loan", path)

        def edit(self, file, old, new):
            source = file.read_text(encoding="utf-8")
            assert old in source
            file.write_text(source.replace(old, new, 1), encoding="utf-8")
            return source[: source.index(old)].count("\n") + 1

    return Bank()
