"""A page of cards, which flow into as many columns as there is room for."""

import math
from itertools import pairwise

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

from sheetapp.engine import AnyGame, Card, Page
from sheetapp.engine.model.records import Address

from ...documents.character import CharacterDocument
from ...theme.palette import px
from ...widgets.keys import vertical_step
from ...widgets.scrolling import ScrollArea
from .card import CardView
from .cells.editors import ProseEditor
from .cells.line_editor import LineEditor
from .grid import GridView

MOST_COLUMNS = 5


def content_area(width: int) -> tuple[int, int]:
    """The (x, width) that a sheet uses of this much room, so that it does not sprawl."""
    used = min(width - 2 * px(12), MOST_COLUMNS * px(340))
    return (width - used) // 2, used


class PageView(ScrollArea):
    def __init__(
        self, document: CharacterDocument, page: Page, parent: QWidget | None = None
    ) -> None:
        canvas = QWidget()
        super().__init__(canvas)
        self.setParent(parent)
        self.document, self.page = document, page
        self.cards: dict[tuple[Card, Address], CardView] = {}
        self.follows: QWidget = self
        """The widget that comes before this page's in the order of Tab."""
        self._canvas = canvas
        self._shown: tuple[object, QRect | None] = document.shown, None
        self._reshaped, self._refreshing = True, False
        self._arranged_at = 0
        self._tab_stops: list[QWidget] = []
        self.setWidgetResizable(False)
        self._place_cards()
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        document.cell_selected.connect(self._keep_focus_in_view)

    def refresh(self, *, flash: bool = True) -> None:
        """While someone types, only what is in view is updated."""
        self._refreshing = True
        in_view = self.rect().translated(-self._canvas.pos())
        wanted = self.document.shown, in_view if self.document.draft else None
        if self._shown not in (wanted, (wanted[0], None)):
            self._shown = wanted
            for card in self.cards.values():
                if not self.document.draft:
                    card.refresh(flash=flash)
                elif in_view.intersects(card.geometry()):
                    card.refresh(flash=flash, in_view=in_view.translated(-card.pos()))
        # No card comes or goes until the typing is done: it might be the one being typed in.
        if not self.document.draft:
            self._place_cards()
        self._refreshing = False
        if self._reshaped:
            self._arrange()

    def show_page(self, page: Page, old_game: AnyGame) -> None:
        """The page of a new version of the game. The views of cards that are as they were stay."""
        self.page, same_theme = page, old_game.theme == self.document.game.theme
        cards = {card.key: card for card in page.cards}
        old, self.cards = self.cards, {}
        for (card, address), view in old.items():
            new = cards.get(card.key)
            if new and same_theme and view.take_over(new, old_game):
                self.cards[new, address] = view
            else:
                view.hide()
                view.deleteLater()
        self._reshaped = True

    def bring_into_view(self, card: Card) -> None:
        area = self.cards[card, ()].geometry()
        self.ensureVisible(0, area.center().y(), 0, min(area.height(), self.height()) // 2 + px(8))

    def focus_first(self) -> bool:
        """Past any boxes that are only worked out, if there is something after them."""
        stops = [stop for stop in self._current_tab_stops() if not stop.isHidden()]
        entries = [stop for stop in stops if not isinstance(stop, LineEditor) or stop.takes_entry]
        if stops:
            (entries or stops)[0].setFocus(Qt.FocusReason.TabFocusReason)
        return bool(stops)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def showEvent(self, event: QShowEvent) -> None:
        self._arrange()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and Down, where the editor has no use for them, go to the field that way."""
        if step := vertical_step(event):
            self._move_focus(step)
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        # A scroll area would jump to the middle of a long table that takes the focus.
        return QWidget.focusNextPrevChild(self, forward)

    def _place_cards(self) -> None:
        wanted = [(card, scope.address) for card, scope in self.page.placed(self.document.shown)]
        if wanted == list(self.cards):
            return
        old, self.cards = self.cards, {}
        for key in wanted:
            self.cards[key] = old.pop(key) if key in old else self._new_card(*key)
        for gone in old.values():
            gone.hide()
            gone.deleteLater()
        self._reshaped = True

    def _new_card(self, card: Card, address: Address) -> CardView:
        view = CardView(self.document, card, address, self._canvas)
        view.reshaped.connect(self._reshape)
        for stop in (stop for block in view.blocks for stop in block.tab_stops()):
            if isinstance(stop, ProseEditor):
                stop.cursorPositionChanged.connect(
                    self._keep_focus_in_view, Qt.ConnectionType.QueuedConnection
                )
        return view

    def _scrolled(self) -> None:
        if self.document.draft and not self._refreshing:
            self.refresh(flash=False)

    def _reshape(self) -> None:
        self._reshaped = True
        if not self._refreshing:
            self._arrange()

    def _arrange(self) -> None:
        if not self.isVisible() or (not self._reshaped and self.width() == self._arranged_at):
            return
        if self.document.draft and self.width() == self._arranged_at:
            self._push_down()
            return
        self._reshaped, self._arranged_at = False, self.width()
        # Room for the scroll bar is always left, so that its coming and going moves nothing.
        bar = self.verticalScrollBar().sizeHint().width()
        left, width = content_area(self.width())
        width -= max(bar + px(4) - left, 0)
        gap = px(10)
        columns = max((width + gap) // (px(290) + gap), 1)
        step = (width + gap) / columns
        cards = list(self.cards.values())
        spans = [
            min(max(card.card.span, math.ceil((card.least_width() + gap) / step)), columns)
            for card in cards
        ]
        slots = _pack(cards, spans, columns, step, gap)
        if (wider := _widened(slots, columns)) != spans:
            slots = _pack(cards, wider, columns, step, gap)
        for card, slot in zip(cards, slots, strict=True):
            span = round(slot.width() * step) - gap
            height = card.arrange(span) + _gap_under(slot, slots)
            card.setGeometry(left + round(slot.x() * step), gap + slot.y(), span, height)
            card.show()
        bottom = max((slot.bottom() for slot in slots), default=0)
        self._canvas.resize(self.width() - bar, bottom + gap)
        self._chain_tab_stops()

    def _push_down(self) -> None:
        """Make room for prose as it is typed. The cards are packed again afterwards."""
        cards, gap = sorted(self.cards.values(), key=QWidget.y), px(10)
        for number, card in enumerate(cards):
            column = QRect(card.x(), 0, card.width(), card.maximumHeight())
            above = filter(column.intersects, map(QWidget.geometry, cards[:number]))
            top = max([card.y(), *(area.bottom() + gap for area in above)])
            height = max(card.height(), card.arrange(card.width()))
            card.setGeometry(card.x(), top, card.width(), height)
        bottom = max((card.geometry().bottom() + 2 * gap for card in cards), default=0)
        self._canvas.resize(self._canvas.width(), max(self._canvas.height(), bottom))

    def _current_tab_stops(self) -> list[QWidget]:
        return [w for card in self.cards.values() for b in card.blocks for w in b.tab_stops()]

    def _chain_tab_stops(self) -> None:
        if (stops := self._current_tab_stops()) != self._tab_stops:
            self._tab_stops = stops
            for first, second in pairwise([self.follows, *stops]):
                QWidget.setTabOrder(first, second)

    def _area_of(self, widget: QWidget) -> QRect:
        area = widget.rect()
        if isinstance(widget, GridView) and widget.hasFocus():
            area = widget.current_area()
        elif isinstance(widget, ProseEditor) and widget.hasFocus():
            area = widget.cursorRect()
        return area.translated(widget.mapTo(self._canvas, QPoint()))

    def _keep_focus_in_view(self) -> None:
        focus = QApplication.focusWidget()
        clicking = QApplication.mouseButtons() != Qt.MouseButton.NoButton
        if focus and self._canvas.isAncestorOf(focus) and not clicking:
            area = self._area_of(focus)
            # Typing scrolls only if what is typed would be out of sight.
            margin = max(area.height() // 2, 0 if self.document.draft else px(44))
            self.ensureVisible(0, area.center().y(), 0, margin)

    def _move_focus(self, direction: int) -> None:
        if not (focus := QApplication.focusWidget()) or not self._canvas.isAncestorOf(focus):
            return
        here = self._area_of(focus).center()

        def distance(widget: QWidget) -> float:
            area = self._area_of(widget)
            ahead = area.top() - here.y() if direction > 0 else here.y() - area.bottom()
            aside = max(area.left() - here.x(), here.x() - area.right(), 0)
            return ahead + 4 * aside if ahead > 0 and widget.isVisible() else math.inf

        nearest = min((w for w in self._tab_stops if w is not focus), key=distance, default=None)
        if nearest and distance(nearest) < math.inf:
            nearest.setFocus(Qt.FocusReason.TabFocusReason)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        # A button takes the focus without selecting a cell.
        if event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            self._keep_focus_in_view()
        super().keyReleaseEvent(event)


class EditedPage(PageView):
    """A page that stands alone, and so follows its document by itself."""

    def __init__(self, editor: CharacterDocument, page: Page) -> None:
        super().__init__(editor, page)
        editor.shown_changed.connect(self._follow_editor)
        editor.draft_ended.connect(self._follow_editor)

    def _follow_editor(self) -> None:
        self.refresh(flash=self.isVisible())


def _pack(
    cards: list[CardView], spans: list[int], columns: int, step: float, gap: int
) -> list[QRect]:
    """Put each card in the highest place that it fits. A slot's x and width count columns."""
    slots: list[QRect] = []
    for card, span in zip(cards, spans, strict=True):
        height = card.height_at(round(span * step) - gap) + gap
        tops = sorted({0, *(slot.bottom() + 1 for slot in slots[-24:])})
        candidates = (QRect(x, y, span, height) for y in tops for x in range(columns - span + 1))
        below = QRect(0, max((slot.bottom() + 1 for slot in slots), default=0), span, height)
        slots.append(next((p for p in candidates if not any(map(p.intersects, slots))), below))
    return slots


def _gap_under(slot: QRect, slots: list[QRect]) -> int:
    """The room down to the next card, if it is so little that it looks better filled."""
    below = QRect(slot.x(), slot.bottom() + 1, slot.width(), px(140))
    return min((other.y() - below.y() for other in filter(below.intersects, slots)), default=0)


def _widened(slots: list[QRect], columns: int) -> list[int]:
    """Spans with each wide card taking a further column, if that would otherwise stay empty."""
    spans = []
    for slot in slots:
        beside = QRect(slot.right() + 1, slot.y(), 1, slot.height())
        free = beside.x() == columns - 1 and not any(map(beside.intersects, slots))
        spans.append(slot.width() + (free and slot.width() > 1))
    return spans
