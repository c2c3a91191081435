"""A QTI 2.1 content package: an item a problem, and a test that picks one from each section."""

from collections.abc import Callable, Iterator
from html import escape
from tempfile import TemporaryFile
from typing import IO

from quizwright.lms.bank import Bank, Identifiers
from quizwright.lms.package import Package, file_elements, new_package
from quizwright.lms.qti21_item import Item, score_declaration
from quizwright.lms.qti21_item import render as render
from quizwright.lms.texts import XML_DECLARATION

_NAMESPACES = (
    'xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" '
    'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" '
    'xsi:schemaLocation="http://www.imsglobal.org/xsd/imsqti_v2p1 '
    'http://www.imsglobal.org/xsd/qti/qtiv2p1/imsqti_v2p1.xsd"'
)
_TEST_FILE = "test.xml"


def write(bank: Bank, rendered: Iterator[Item], next_file: Callable[[], IO[bytes]]) -> int:
    identifiers, items = Identifiers(bank), []
    with new_package(next_file()) as package, TemporaryFile() as test, TemporaryFile() as listing:
        for section, problems in bank.by_section(rendered):
            test.write(
                f'<assessmentSection identifier="{identifiers.next("section")}" '
                f'title="{escape(section.title)}" visible="true"><selection select="1"/>\n'.encode()
            )
            for name, item in problems:
                items.append(ident := identifiers.next(item.code))
                listing.write(_add_item(package, ident, name, item).encode())
                test.write(
                    f'<assessmentItemRef identifier="{ident}" href="{ident}.xml"/>\n'.encode()
                )
            test.write(b"</assessmentSection>\n")
        ident = identifiers.next("test")
        _add_test(package, ident, bank.quiz_title, test)
        _add_manifest(package, ident, items, listing)
    return len(items)


def _add_item(package: Package, ident: str, title: str, item: Item) -> str:
    """Store the item with its media, and return its entry for the manifest."""
    head = (
        f'{XML_DECLARATION}<assessmentItem {_NAMESPACES} identifier="{ident}" '
        f'title="{escape(title)}" adaptive="false" timeDependent="false">\n'
    )
    package.add(f"{ident}.xml", head.encode() + item.body + b"</assessmentItem>\n")
    package.add_media(item.media, "media/{name}")
    files = file_elements([f"{ident}.xml", *(package.media[name] for name in item.media)])
    return (
        f'<resource identifier="{ident}" type="imsqti_item_xmlv2p1" href="{ident}.xml">'
        f"{files}</resource>\n"
    )


def _add_test(package: Package, ident: str, title: str, sections: IO[bytes]) -> None:
    totals = ("SCORE", "MAXSCORE")
    sums = "".join(
        f'<setOutcomeValue identifier="{name}"><sum><testVariables variableIdentifier="{name}"/>'
        "</sum></setOutcomeValue>\n"
        for name in totals
    )
    package.add_spooled(
        _TEST_FILE,
        sections,
        f'{XML_DECLARATION}<assessmentTest {_NAMESPACES} identifier="{ident}" '
        f'title="{escape(title)}">\n{"".join(score_declaration(name, 0) for name in totals)}'
        '<testPart identifier="part" navigationMode="nonlinear" submissionMode="individual">\n'
        '<itemSessionControl showFeedback="true"/>\n',
        f"</testPart>\n<outcomeProcessing>\n{sums}</outcomeProcessing>\n</assessmentTest>\n",
    )


def _add_manifest(package: Package, test: str, items: list[str], resources: IO[bytes]) -> None:
    dependencies = "".join(f'<dependency identifierref="{item}"/>\n' for item in items)
    package.add_spooled(
        "imsmanifest.xml",
        resources,
        f'{XML_DECLARATION}<manifest xmlns="http://www.imsglobal.org/xsd/imscp_v1p1" '
        f'identifier="{test}_manifest">\n<metadata><schema>QTIv2.1 Package</schema>'
        "<schemaversion>1.0.0</schemaversion></metadata>\n<organizations/><resources>\n"
        f'<resource identifier="{test}" type="imsqti_test_xmlv2p1" href="{_TEST_FILE}">'
        f"{file_elements([_TEST_FILE])}\n{dependencies}</resource>\n",
        "</resources></manifest>\n",
    )
