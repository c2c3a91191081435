"""Binding separately typeset PDFs into one, with bookmarks and links between them."""

from contextlib import ExitStack
from io import BytesIO

from pikepdf import Array, Dictionary, Name, NameTree, Object, OutlineItem, Pdf

CROSS_LINK = "anchor:"
"""A link to this address followed by a heading's label leads there once all is bound."""


class Binding(ExitStack):
    def __init__(self, title: str) -> None:
        super().__init__()
        self._book = self.enter_context(Pdf.new())
        self._book.docinfo[Name.Title] = title
        # Each use of the book's own list of pages takes time in proportion to its length.
        self.page_count = 0
        self._last_size = (0.0, 0.0)
        self._anchors: dict[str, tuple[int, list[Object]]] = {}
        self._fonts: dict[tuple[str, bytes], Object] = {}
        self._bookmarks: list[tuple[str, int]] = []

    def add(self, pdf: bytes, bookmark: str = "") -> None:
        first = self.page_count
        if bookmark:
            self._bookmarks.append((bookmark, first))
        # Typst's pages inherit nothing.
        with Pdf.open(BytesIO(pdf), inherit_page_attributes=False) as gathering:
            self._copy_pages(gathering)
            self.page_count += len(gathering.pages)
            *_, width, height = map(float, gathering.pages[-1].mediabox.as_list())
            self._last_size = (width, height)
            if Name.Names in gathering.Root:
                self._note_anchors(gathering, first)

    def fill_leaf(self) -> None:
        """Leave the back of an odd last page blank, so that what follows starts a new leaf."""
        if self.page_count % 2:
            self._book.add_blank_page(page_size=self._last_size)
            self.page_count += 1

    def _copy_pages(self, gathering: Pdf) -> None:
        """Versions of a quiz mostly have the same cuts of their fonts, which are bound once."""
        pages = [page.obj for page in gathering.pages]
        used = [dict(page.Resources.get(Name.Font, Dictionary()).items()) for page in pages]
        distinct = {font.objgen: font for fonts in used for font in fonts.values()}
        bound = {number: self._bound_font(font) for number, font in distinct.items()}
        for page in pages:
            page.Resources.Font = Dictionary()
        self._book.pages.extend(gathering.pages)
        for page, fonts in zip(pages, used, strict=True):
            names = {name: bound[font.objgen] for name, font in fonts.items()}
            self._book.copy_foreign(page).Resources.Font = Dictionary(names)

    def _bound_font(self, font: Object) -> Object:
        """The name has a hash of the glyphs in a cut, and the map has their characters."""
        if Name.BaseFont not in font or Name.ToUnicode not in font:
            return self._book.copy_foreign(font)
        cut = str(font.BaseFont), font.ToUnicode.read_raw_bytes()
        if cut not in self._fonts:
            self._fonts[cut] = self._book.copy_foreign(font)
        return self._fonts[cut]

    def _note_anchors(self, gathering: Pdf, first: int) -> None:
        pages = {page.obj.objgen: first + index for index, page in enumerate(gathering.pages)}
        for label, target in NameTree(gathering.Root.Names.Dests).items():
            page, *view = target.as_list()
            self._anchors[str(label)] = (pages[page.objgen], view)

    def finish(self) -> bytes:
        pages = [page.obj for page in self._book.pages]
        for page in pages:
            for link in page.get(Name.Annots, Array()).as_list():
                address = str(link.A.get(Name.URI, "")) if Name.A in link else ""
                if address.startswith(CROSS_LINK):
                    index, view = self._anchors[address.removeprefix(CROSS_LINK)]
                    link.Dest = Array([pages[index], *view])
                    del link.A
        with self._book.open_outline() as outline:
            for title, index in self._bookmarks:
                outline.root.append(OutlineItem(title, Array([pages[index], Name.Fit])))
        # In memory, since qpdf aborts the process if a full disk refuses its last bytes.
        stream = BytesIO()
        self._book.save(stream, deterministic_id=True)
        return stream.getvalue()
