"""Binding separately typeset PDFs into one, with bookmarks and links between them."""

from contextlib import ExitStack
from io import BytesIO

from pikepdf import Array, Name, NameTree, OutlineItem, Pdf

CROSS_LINK = "anchor:"
"""A link to this address followed by a heading's label leads there once all is bound."""


class Binding(ExitStack):
    def __init__(self, title: str) -> None:
        super().__init__()
        self._book = self.enter_context(Pdf.new())
        self._book.docinfo[Name.Title] = title
        self._anchors: dict[str, Array] = {}
        self._bookmarks: list[OutlineItem] = []

    @property
    def page_count(self) -> int:
        return len(self._book.pages)

    def add(self, pdf: bytes, bookmark: str = "") -> None:
        first = self.page_count
        if bookmark:
            self._bookmarks.append(OutlineItem(bookmark, first))
        with Pdf.open(BytesIO(pdf)) as gathering:
            self._book.pages.extend(gathering.pages)
            if Name.Names in gathering.Root:
                self._note_anchors(gathering, first)

    def fill_leaf(self) -> None:
        """Leave the back of an odd last page blank, so that what follows starts a new leaf."""
        if self.page_count % 2:
            *_, width, height = map(float, self._book.pages[-1].mediabox.as_list())
            self._book.add_blank_page(page_size=(width, height))

    def _note_anchors(self, gathering: Pdf, first: int) -> None:
        pages = {page.obj.objgen: first + index for index, page in enumerate(gathering.pages)}
        for label, target in NameTree(gathering.Root.Names.Dests).items():
            page, *view = target.as_list()
            self._anchors[str(label)] = Array([self._book.pages[pages[page.objgen]].obj, *view])

    def finish(self) -> bytes:
        for page in self._book.pages:
            for link in page.obj.get(Name.Annots, Array()).as_list():
                address = str(link.A.get(Name.URI, "")) if Name.A in link else ""
                if address.startswith(CROSS_LINK):
                    link.Dest = self._anchors[address.removeprefix(CROSS_LINK)]
                    del link.A
        with self._book.open_outline() as outline:
            outline.root.extend(self._bookmarks)
        # In memory, since qpdf aborts the process if a full disk refuses its last bytes.
        stream = BytesIO()
        self._book.save(stream, deterministic_id=True)
        return stream.getvalue()
