"""The panel's list: how its rows look, and which of them a search leaves."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QRect, QSize, QSortFilterProxyModel, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyledItemDelegate

from sheetapp.engine.layout.cells import Cell

from ...theme.drawing import draw_box, draw_gauge, draw_icon, draw_text, draw_unsaved
from ...theme.palette import SMALL, Palette, font, palette_for, px, text_width
from ...widgets.item_views import Index, Option, item_state
from ...widgets.lists import remove_frame
from ...widgets.prompts import show_actions_on_right_click
from ..sheet.portrait import draw_portrait
from .model import FolderEntry, FolderModel
from .summary import PORTRAIT, Summary, folded


class Search(QSortFilterProxyModel):
    def __init__(self, files: FolderModel, parent: QObject) -> None:
        super().__init__(parent)
        self.files = files
        self._words: list[str] = []
        self.setSourceModel(files)

    def look_for(self, text: str) -> None:
        self._words = folded(text).split()
        self.invalidate()

    def entry(self, index: Index) -> FolderEntry:
        return self.files.entries[self.mapToSource(index).row()]

    def filterAcceptsRow(self, row: int, parent: Index) -> bool:
        return not self._words or self.files.entries[row].matches(self._words)


class RowList(QListView):
    def __init__(self, rows: Search) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName("Characters")
        self.setModel(rows)
        remove_frame(self)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setDragDropMode(QListView.DragDropMode.DragOnly)
        show_actions_on_right_click(self)
        self.setItemDelegate(RowDelegate(rows))

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """Rows never change size, so Qt's list need not lay them all out and paint them again."""
        QAbstractItemView.dataChanged(self, first, last, list(roles))


class RowDelegate(QStyledItemDelegate):
    def __init__(self, rows: Search) -> None:
        super().__init__(rows)
        self._rows = rows

    def sizeHint(self, option: Option, index: Index) -> QSize:
        return QSize(px(100), px(62))

    def paint(self, painter: QPainter, option: Option, index: Index) -> None:
        entry, (area, selected, focused) = self._rows.entry(index), item_state(option)
        area = area.adjusted(px(3), 1, -px(3), -1)
        summary = entry.summary or Summary(entry.stem)
        palette = palette_for(summary.theme)
        self._rows.files.read_first(entry)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if selected:
            draw_box(painter, area, palette.card, palette.accent, radius=8)
        if focused:
            draw_box(painter, area, None, palette.accent, radius=8, width=2)
        frame = QRect(area.x() + px(5), area.y() + px(8), px(PORTRAIT), px(PORTRAIT))
        line = QRect(frame.right() + px(8), area.y() + px(3), 0, px(18))
        line.setRight(area.right() - px(6))
        document = self._rows.files.document_of(entry)
        mark = px(14) * bool(document and document.modified)
        title = self._rows.files.title_of(entry)
        draw_text(painter, line.adjusted(0, 0, -mark, 0), title, font(bold=True), palette.text)
        if mark:
            draw_unsaved(painter, line.adjusted(line.width() - mark, 0, 0, 0), palette.muted)
        second, third = line.translated(0, px(16)), line.translated(0, px(31))
        if summary.problem:
            draw_icon(painter, "warning", frame, palette.bad, 22)
            draw_text(painter, second, "Cannot be read", font(SMALL), palette.bad)
            draw_text(painter, third, summary.problem, font(SMALL), palette.muted)
            return
        draw_portrait(painter, frame, summary.picture or QImage(), palette)
        draw_text(painter, second, summary.byline, font(SMALL), palette.muted)
        if summary.pools:
            _paint_pools(painter, third, summary, palette)
        else:
            draw_text(painter, third, summary.vitals, font(SMALL), palette.muted)


def _paint_pools(painter: QPainter, line: QRect, summary: Summary, palette: Palette) -> None:
    step = line.width() // max(len(summary.pools), 2)
    captions = _captions(summary.pools, step - px(4))
    for number, (cell, caption) in enumerate(zip(summary.pools, captions, strict=True)):
        words = QRect(line.x() + number * step, line.y(), step - px(4), line.height())
        draw_text(painter, words, caption, font(SMALL), palette.text)
        bar = QRect(words.x(), words.bottom(), words.width(), px(4))
        draw_gauge(painter, bar, *(cell.gauge or (0, 0)), palette)


def _captions(pools: Sequence[Cell], width: int) -> list[str]:
    """The fullest wording in which they all fit: “Hit Points 28/35”, down to “HP 28”."""
    ways = (
        [f"{cell.label} {cell.reading}" for cell in pools],
        [f"{cell.label} {cell.text}" for cell in pools],
        [f"{''.join(word[0] for word in cell.label.split())} {cell.text}" for cell in pools],
    )
    fitting = (way for way in ways if all(text_width(text, SMALL) <= width for text in way))
    return next(fitting, ways[-1])
