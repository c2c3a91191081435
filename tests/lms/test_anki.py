"""The deck, through Anki's own importer."""

import os
import re
import shutil
from pathlib import Path

import lxml.html
import pytest
from anki.collection import Collection, ImportAnkiPackageRequest

import quizwright
from quizwright.lms import anki
from quizwright.model import diagnoses


@pytest.fixture
def collection(tmp_path):
    opened = Collection(str(tmp_path / "collection.anki2"))
    yield opened
    opened.close()


def load(collection, path):
    """The notes that are new, updated, unchanged and in conflict."""
    log = collection.import_anki_package(ImportAnkiPackageRequest(package_path=str(path))).log
    return tuple(map(len, (log.new, log.updated, log.duplicate, log.conflicting)))


def cards(collection):
    return [collection.get_card(card) for card in collection.find_cards("", order="c.due asc")]


def test_a_card_a_problem_with_the_answer_on_the_back(collection, sample):
    count = len(sample.problems)
    assert load(collection, sample.file("anki")) == (count, 0, 0, 0)
    decks = set()
    for problem, card in zip(sample.problems, cards(collection), strict=True):
        assert problem.id not in card.question()
        assert problem.id in card.answer()
        assert card.note()["Solution"] in card.answer()
        assert card.note()["Solution"] not in card.question()
        listing = card.answer().partition("<details>")[2]
        assert listing.count("If you ") == sum(len(diagnoses(part)) for part in problem.parts)
        assert problem.template in card.note().tags
        decks.add(collection.decks.name(card.did))
    assert len(decks) == count // sample.variants
    assert {name.count("::") for name in decks} == {2}
    assert load(collection, sample.file("anki")) == (0, 0, count, 0)


def test_math_text_and_figures_reach_the_card(collection, awkward):
    load(collection, awkward.file("anki"))
    front = cards(collection)[0].question()
    shown = lxml.html.fromstring(front).text_content()
    assert r"0 < β < 1 and \(0<a<b\)" in shown
    assert "(C) Neither" in shown
    images = re.findall(r'<img src="([^"]+)"', front)
    assert len(images) == 3
    assert all(b"<svg" in Path(collection.media.dir(), name).read_bytes() for name in images)


def test_an_edited_template_updates_its_cards(collection, awkward, tmp_path):
    bank = shutil.copytree(awkward.banks, tmp_path / "bank")
    text, deck = bank / "templates/one_part/text.md", tmp_path / "deck.apkg"
    request = {"picks": "one-part", "seed": 1, "banks": bank, "force": True}
    os.utime(text, (2 * 10**9, 2 * 10**9))
    quizwright.export_bank("anki", deck, variants=3, **request)
    assert load(collection, deck) == (3, 0, 0, 0)
    text.write_text(text.read_text(encoding="utf-8").replace("Substitute", "Plug in"), "utf-8")
    os.utime(text, (2 * 10**9 + 5, 2 * 10**9 + 5))
    quizwright.export_bank("anki", deck, variants=5, **request)
    assert load(collection, deck) == (2, 3, 0, 0)
    assert ["Plug in" in card.answer() for card in cards(collection)] == [True] * 5


def test_a_later_release_updates_the_cards(collection, tmp_path, monkeypatch):
    results = []
    for release in ("0.9.12", "0.10.0", "1.0"):
        monkeypatch.setattr(anki, "version", lambda name, release=release: release)
        deck = tmp_path / f"{release}.apkg"
        quizwright.export_bank("anki", deck, "rescale", variants=2, seed=1)
        results.append(load(collection, deck))
    assert results == [(2, 0, 0, 0), (0, 2, 0, 0), (0, 2, 0, 0)]


def test_the_two_styles_are_separate_notes(collection, tmp_path):
    for style in ("steps", "exam"):
        deck = tmp_path / f"{style}.apkg"
        quizwright.export_bank("anki", deck, "rescale", variants=4, seed=1, style=style)
        assert load(collection, deck) == (4, 0, 0, 0)
