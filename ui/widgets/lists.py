"""Qt's lists and plain tables, painted to match the sheet."""

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QRect, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractScrollArea,
    QFrame,
    QHeaderView,
    QListView,
    QStyledItemDelegate,
    QWidget,
)

from sheetapp.engine import GameTheme

from ..theme.drawing import CENTRE, LEFT, WRAP, draw_box, draw_check_box, draw_text, painting
from ..theme.palette import DEFAULT_THEME, SMALL, font, metrics, palette_for, px, text_width
from .item_views import Index, Option, item_state
from .scrolling import use_slim_bars

CARD_MARGIN = 4
_PADDING = 8
_CHECKED = Qt.ItemDataRole.CheckStateRole


class _Card(QObject):
    """Paints a card in place of a view's frame."""

    def __init__(self, view: QFrame, radius: int, margin: int) -> None:
        super().__init__(view)
        self._radius = radius
        view.setFrameStyle(QFrame.Shape.Box | QFrame.Shadow.Plain)
        view.setLineWidth(margin)
        view.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.Paint or not isinstance(watched, QWidget):
            return False
        palette = palette_for()
        edge = palette.line if self._radius else palette.edge
        with painting(watched) as painter:
            draw_box(painter, watched.rect(), palette.card, edge, radius=self._radius)
        return True


def remove_frame(view: QAbstractScrollArea) -> None:
    view.setFrameShape(QFrame.Shape.NoFrame)
    view.viewport().setAutoFillBackground(False)
    use_slim_bars(view)


def put_on_card(view: QAbstractScrollArea) -> None:
    remove_frame(view)
    _Card(view, radius=8, margin=px(CARD_MARGIN))


def paint_empty_note(view: QAbstractScrollArea, note: str) -> None:
    """From the `paintEvent` of a view that has no rows."""
    with painting(view.viewport()) as painter:
        painter.setFont(font())
        painter.setPen(palette_for().muted)
        painter.drawText(view.viewport().rect(), CENTRE | WRAP, note)


def frame_popup(view: QAbstractScrollArea) -> None:
    """Qt's own edge is lost against the dark theme."""
    use_slim_bars(view)
    _Card(view, radius=0, margin=2)


class LineDelegate(QStyledItemDelegate):
    """An item's first line, with its second as a note under it; or its tick box.

    An item that is not enabled is a heading.
    """

    def __init__(self, view: QAbstractItemView, theme: GameTheme = DEFAULT_THEME) -> None:
        super().__init__(view)
        self._view, self.theme = view, theme

    def sizeHint(self, option: Option, index: Index) -> QSize:
        title, has_note, _ = _text(index).partition("\n")
        height = metrics().height() + metrics(SMALL).height() * bool(has_note)
        return QSize(text_width(title) + 2 * px(_PADDING), height + px(8))

    def paint(self, painter: QPainter, option: Option, index: Index) -> None:
        (area, selected, _), palette = item_state(option), palette_for(self.theme)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setClipRect(area)
        focused = self._view.hasFocus() and index.row() == self._view.currentIndex().row()
        if selected or focused:
            row = QRect(0, area.y(), self._view.viewport().width(), area.height())
            fill = palette.tint if selected else None
            draw_box(painter, row, fill, palette.accent, width=1 + focused)
        if index.data(_CHECKED) is None:
            self.draw_words(painter, area.adjusted(px(_PADDING), 0, -px(_PADDING), 0), index)
        else:
            draw_check_box(painter, _tick_box(area), _is_ticked(index), palette)
        painter.restore()

    def draw_words(self, painter: QPainter, area: QRect, index: Index) -> None:
        (title, _, note), palette = _text(index).partition("\n"), palette_for()
        if not index.flags() & Qt.ItemFlag.ItemIsEnabled:
            low = area.adjusted(0, px(6), 0, 0)
            draw_text(painter, low, title, font(SMALL, bold=True), palette.muted)
            return
        if note:
            under = area.adjusted(0, metrics().height(), 0, 0)
            draw_text(painter, under, " ".join(note.splitlines()), font(SMALL), palette.muted)
            area = area.adjusted(0, 0, 0, -metrics(SMALL).height())
        draw_text(painter, area, title, font(), palette.text)

    def editorEvent(
        self, event: QEvent, model: QAbstractItemModel, option: Option, index: Index
    ) -> bool:
        """Qt's own would take clicks where its style draws a tick box."""
        if not isinstance(event, QMouseEvent) or index.data(_CHECKED) is None:
            return super().editorEvent(event, model, option, index)
        on_box = _tick_box(item_state(option)[0]).contains(event.position().toPoint())
        clicked = event.type() == QEvent.Type.MouseButtonRelease
        if on_box and clicked and event.button() == Qt.MouseButton.LeftButton:
            state = Qt.CheckState.Unchecked if _is_ticked(index) else Qt.CheckState.Checked
            model.setData(index, state.value, _CHECKED)
        return on_box


class WrappingDelegate(LineDelegate):
    """All of an item's text, on as many lines as it takes."""

    def sizeHint(self, option: Option, index: Index) -> QSize:
        width = item_state(option)[0].width() - 2 * px(_PADDING)
        return metrics().boundingRect(0, 0, width, 0, WRAP, _text(index)).size() + QSize(0, px(8))

    def draw_words(self, painter: QPainter, area: QRect, index: Index) -> None:
        painter.setFont(font())
        painter.setPen(palette_for().text)
        painter.drawText(area, LEFT | WRAP, _text(index))


class ColumnHeadings(QHeaderView):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.setFixedHeight(px(26))

    def paintSection(self, painter: QPainter, area: QRect, column: int) -> None:
        palette, title = palette_for(), str(self.model().headerData(column, self.orientation()))
        painter.fillRect(area, palette.card)
        painter.fillRect(area.x(), area.bottom() - px(2), area.width(), 1, palette.line)
        draw_text(painter, area.adjusted(px(_PADDING), 0, 0, 0), title, font(SMALL), palette.muted)


def style_list(view: QAbstractItemView, theme: GameTheme = DEFAULT_THEME) -> None:
    """Its rows are cut short rather than scrolled sideways."""
    put_on_card(view)
    view.setItemDelegate(LineDelegate(view, theme))
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    view.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)


class ListView(QListView):
    """Its rows are all of one height."""

    def __init__(
        self, name: str, model: QAbstractItemModel, theme: GameTheme = DEFAULT_THEME
    ) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName(name)
        self.setModel(model)
        style_list(self, theme)


def _text(index: Index) -> str:
    return str(index.data() or "")


def _is_ticked(index: Index) -> bool:
    return Qt.CheckState(index.data(_CHECKED)) == Qt.CheckState.Checked


def _tick_box(area: QRect) -> QRect:
    return QRect(area.x(), area.y(), px(15 + 2 * _PADDING), area.height())
