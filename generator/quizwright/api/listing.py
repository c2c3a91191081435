"""What a bank offers."""

from typing import NamedTuple

from quizwright.api.arguments import Banks, Picks, path_list, pick_list
from quizwright.engine.bank import Library


class TemplateInfo(NamedTuple):
    name: str
    title: str
    topic: str
    tags: tuple[str, ...]
    cases: tuple[str, ...]
    styles: tuple[str, ...]


def list_templates(picks: Picks = (), *, banks: Banks = ()) -> list[TemplateInfo]:
    """The picked templates, or all of them, grouped by topic in teaching order."""
    library, names = Library(path_list(banks)), pick_list(picks)
    entries = library.pick(names) if names else library.entries()
    entries.sort(key=lambda entry: (entry.about.order, entry.name))
    topics = list(dict.fromkeys(entry.about.topic for entry in entries))
    entries.sort(key=lambda entry: topics.index(entry.about.topic))
    return [
        TemplateInfo(
            e.name, e.about.title, e.about.topic, e.about.tags, tuple(e.about.cases), e.styles
        )
        for e in entries
    ]
