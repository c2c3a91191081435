"""A large page is the same whoever draws and typesets it."""

import pytest

import quizwright
from quizwright import parallel


@pytest.mark.parametrize("only", [None, "solutions"])
def test_spawned_workers_write_the_same_page(tmp_path, monkeypatch, only):
    monkeypatch.setattr(parallel, "_start_method", lambda: "spawn")
    monkeypatch.setitem(parallel._LEAST_SECONDS, "spawn", 1e-6)
    alone, shared = (
        quizwright.write_practice(
            "penalty soft-threshold", 20, output=tmp_path / f"{n}.html", only=only, seed=1, jobs=n
        )
        for n in (1, 2)
    )
    assert alone.path.read_bytes() == shared.path.read_bytes()


def test_workers_start_only_where_they_pay(monkeypatch):
    for method, expected in (("fork", [1, 3, 4]), ("spawn", [1, 1, 4])):
        monkeypatch.setattr(parallel, "_start_method", lambda method=method: method)
        assert [parallel.workers_for(seconds, 4) for seconds in (0.01, 0.35, 60)] == expected
