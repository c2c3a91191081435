"""A Canvas quiz as a QTI 1.2 zip: a group for each part of each template, picking one variant."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from html import escape
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from quizwright.lms.bank import Bank, Identifiers, Section
from quizwright.lms.canvas_item import Items
from quizwright.lms.canvas_item import render as render
from quizwright.lms.package import Package, file_elements, new_package, pour
from quizwright.lms.texts import XML_DECLARATION

_META_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
_BUFFER = 2**18


class _Group(NamedTuple):
    label: str
    points: int
    items: IO[bytes]


def write(bank: Bank, rendered: Iterator[Items], next_file: Callable[[], IO[bytes]]) -> int:
    with new_package(next_file()) as package, TemporaryFile() as groups:
        quiz = _Quiz(package, groups, Identifiers(bank))
        for section, problems in bank.by_section(rendered):
            quiz.add(section, problems)
        quiz.finish(escape(bank.quiz_title))
    return quiz.questions


class _Quiz:
    def __init__(self, package: Package, groups: IO[bytes], identifiers: Identifiers) -> None:
        self._package, self._groups, self._identifiers = package, groups, identifiers
        self.questions = self._points = 0

    def add(self, section: Section, problems: Iterator[tuple[str, Items]]) -> None:
        """Problems come whole, so each part's questions wait in a file for their group."""
        groups: dict[str, _Group] = {}
        with ExitStack() as spools:
            for name, (code, items, images) in problems:
                self._package.add_media(images, "images/{name}")
                for item in items:
                    if item.group not in groups:
                        label = f", part {len(groups) + 1}" if item.group else ""
                        spool = spools.enter_context(TemporaryFile(buffering=_BUFFER))
                        groups[item.group] = _Group(label, item.points, spool)
                    group, ident = groups[item.group], self._identifiers.next(code)
                    head = f'<item ident="{ident}" title="{escape(name)}{group.label}">\n'
                    group.items.write(head.encode() + item.body + b"</item>\n")
                self.questions += len(items)
            for group in groups.values():
                self._add_group(escape(section.title), group)

    def _add_group(self, title: str, group: _Group) -> None:
        self._points += group.points
        self._groups.write(
            f'<section ident="{self._identifiers.next("group")}" title="{title}{group.label}">\n'
            "<selection_ordering><selection><selection_number>1</selection_number>"
            f"<selection_extension><points_per_item>{group.points}</points_per_item>"
            "</selection_extension></selection></selection_ordering>\n".encode()
        )
        pour(group.items, self._groups)
        self._groups.write(b"</section>\n")

    def finish(self, title: str) -> None:
        ident = self._identifiers.next("quiz")
        # Canvas applies the settings only from this very path.
        questions, settings = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
        self._package.add("imsmanifest.xml", self._manifest(ident, questions, settings))
        self._package.add(settings, self._settings(ident, title))
        self._package.add_spooled(
            questions,
            self._groups,
            f'{XML_DECLARATION}<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">'
            f'\n<assessment ident="{ident}" title="{title}"><section ident="root_section">\n',
            "</section></assessment></questestinterop>\n",
        )

    def _settings(self, ident: str, title: str) -> str:
        return (
            f'{XML_DECLARATION}<quiz identifier="{ident}" '
            f'xmlns="http://canvas.instructure.com/xsd/cccv1p0">\n<title>{title}</title>'
            f"<description/><points_possible>{self._points}</points_possible>\n"
            "<quiz_type>practice_quiz</quiz_type><allowed_attempts>-1</allowed_attempts>\n"
            "<shuffle_answers>false</shuffle_answers>"
            "<show_correct_answers>true</show_correct_answers>\n</quiz>\n"
        )

    def _manifest(self, ident: str, questions: str, settings: str) -> str:
        """With any QTI 2 namespace here, Classic Quizzes would take the zip for QTI 2."""
        images = "".join(
            f'<resource identifier="{ident}_image{number}" type="webcontent" href="{path}">'
            f"{file_elements([path])}</resource>\n"
            for number, path in enumerate(self._package.media.values())
        )
        return (
            f'{XML_DECLARATION}<manifest identifier="{ident}_manifest" '
            'xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">\n<metadata>'
            "<schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>\n"
            f'<organizations/><resources>\n<resource identifier="{ident}" type="imsqti_xmlv1p2">'
            f'{file_elements([questions])}<dependency identifierref="{ident}_meta"/></resource>\n'
            f'<resource identifier="{ident}_meta" type="{_META_TYPE}" href="{settings}">'
            f"{file_elements([settings])}</resource>\n{images}</resources></manifest>\n"
        )
