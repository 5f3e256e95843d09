"""One character's tab: the header over the pages, which are built when they are first opened."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication

from sheetapp.engine import Card, Page
from sheetapp.engine.cell_locations import CellLocation, cell_locations
from sheetapp.engine.layout.blocks import Block
from sheetapp.engine.model.records import Address
from sheetapp.numbers import counted

from ...documents.character import CharacterDocument
from ...theme.drawing import painting
from ...theme.palette import palette_for, px
from ...widgets.controls import Button, escape_mnemonics, plain_tooltip
from ...widgets.layouts import tab_into
from ...widgets.prompts import show_menu
from ...widgets.requests import request_campaign, request_game
from ...widgets.screen_reader import announce
from ...widgets.tab_strip import TabStrip
from ..tabs.tab import Tab
from .block import BlockView
from .header import Header, HeaderArea
from .page import PageView, content_area
from .table import TableView

MOST_LISTED_WARNINGS = 25


class SheetView(Tab):
    document: CharacterDocument
    plays = True
    takes_focus = True
    """Whether it takes the focus as it is shown."""

    def __init__(self, document: CharacterDocument) -> None:
        super().__init__()
        self.subject = self.document = document
        self.theme, self._game = document.game.theme, document.game
        self.header = self._new_header()
        self.tabs = TabStrip("Pages", parent=self)
        self._name_pages()
        self.warnings = Button("", self._list_warnings, icon="warning", flat=True, parent=self)
        self.game = Button(
            "", partial(request_game, self), icon="list", theme=self.theme, flat=True, parent=self
        )
        self.game.hide()
        opening = partial(request_campaign, self, "open")
        self.campaign = Button("", opening, icon="people", theme=self.theme, flat=True, parent=self)
        self.campaign.hide()
        self.pages: dict[int, PageView] = {}
        self._top = 0
        self._count_warnings()
        self._name_campaign()
        self.tabs.currentChanged.connect(self._open_page)
        document.shown_changed.connect(self._refresh)
        document.draft_ended.connect(self._refresh)
        document.status_changed.connect(self._name_game)
        document.library_changed.connect(self._follow_library)
        self.tabs.currentChanged.connect(self.state_changed)

    @property
    def page(self) -> PageView:
        """The one in front. A tab that opens behind another has yet to build any."""
        if (index := self.tabs.currentIndex()) not in self.pages:
            self.pages[index] = PageView(self.document, self.document.game.pages[index], self)
            self.pages[index].follows = self.campaign
        return self.pages[index]

    def view_state(self) -> int:
        return self.tabs.currentIndex()

    def restore_view(self, state: object) -> None:
        if isinstance(state, int):
            self.tabs.setCurrentIndex(state)

    def turn_page(self, step: int) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + step) % self.tabs.count())

    def reveal(self, location: CellLocation) -> None:
        self.turn_to(location.page, location.card, location.scope.address, location.block).reveal(
            location.row, location.column
        )

    def turn_to(
        self, page: Page | None, card: Card | None, address: Address, block: Block
    ) -> BlockView:
        """The view of a block, with its page in front."""
        self._follow_game()
        blocks: list[BlockView] = list(self.header.blocks)
        if page and card:
            self.tabs.setCurrentIndex(self.document.game.pages.index(page))
            blocks = self.page.cards[card, address].blocks
        return next(view for view in blocks if view.model.block is block)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh(flash=False)
        self._follow_library()
        if self.takes_focus and not event.spontaneous():
            start = self if self.document.character.name else self.header.name.editors[0, 0]
            (self.focusWidget() or start).setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        if event.rect().top() < self._top:
            with painting(self) as painter:
                painter.fillRect(0, 0, self.width(), self._top, palette_for().card)
                painter.fillRect(0, self._top - 1, self.width(), 1, palette_for().line)

    def _new_header(self) -> Header:
        header = Header(self.document, self)
        self._header_area = HeaderArea(header, self)
        header.reshaped.connect(self._arrange)
        return header

    def _name_pages(self) -> None:
        pages = self._game.pages
        while self.tabs.count() > len(pages):
            self.tabs.removeTab(self.tabs.count() - 1)
        for number, page in enumerate(pages):
            number = number if number < self.tabs.count() else self.tabs.addTab("")
            self.tabs.label_tab(number, page.title, self.theme)

    def _follow_game(self) -> None:
        """Show a new version of the game, on the same page and as far down it.

        A hidden sheet waits until it is shown, or its page is turned.
        """
        if self._game is self.document.game:
            return
        old, self._game = self._game, self.document.game
        self.theme = self.campaign.theme = self.game.theme = self._game.theme
        titles, was = [each.title for each in self._game.pages], self.tabs.currentIndex()
        index = titles.index(title) if (title := old.pages[was].title) in titles else 0
        page = self.pages.get(was)
        if (focus := QApplication.focusWidget()) and self.isAncestorOf(focus):
            self.setFocus()
        for gone in (self._header_area, *(p for p in self.pages.values() if p is not page)):
            gone.hide()
            gone.deleteLater()
        self.header, self.pages = self._new_header(), {index: page} if page else {}
        self._header_area.show()
        tab_into(self.header, after=self)
        with QSignalBlocker(self.tabs):
            self._name_pages()
            self.tabs.setCurrentIndex(index)
        if page:
            page.show_page(self._game.pages[index], old)
        self._arrange()

    def _open_page(self) -> None:
        self.document.commit_draft()
        self._follow_game()
        had_focus = any(page.isAncestorOf(self.focusWidget()) for page in self.pages.values())
        if had_focus:
            self.tabs.setFocus()
        for index, other in self.pages.items():
            if index != self.tabs.currentIndex():
                other.hide()
        self.page.refresh(flash=False)
        self._follow_library()
        if self.isVisible():
            self._arrange()
        self.page.show()
        if not self.tabs.hasFocus():
            announce(self.tabs, f"{self.page.page.title} page")
        if self.page.page.opens_at_end:
            self.page.verticalScrollBar().setValue(self.page.verticalScrollBar().maximum())

    def _refresh(self, *, flash: bool = True) -> None:
        if self.isVisible():
            self._follow_game()
            self.header.refresh()
            self.page.refresh(flash=flash)
            self._count_warnings()
            self._name_campaign()
            self._name_game()

    def _name_game(self) -> None:
        document = self.document
        if not document.has_own_game:
            return
        if document.game_source or (document.campaign and document.campaign.game_source):
            label, tip = "Edit game", f"Open {self._game.title}. {document.game_news}"
        else:
            label = "Find game…"
            tip = "The character’s copy of its game stands. Click to find its file, or make one."
            tip += f" {document.game_error or ''}"
        self.game.setToolTip(plain_tooltip(tip))
        if label != self.game.label:
            self.game.set_label(label)
            self._place_tabs()

    def _name_campaign(self) -> None:
        document, rules = self.document, self.document.ruleset.campaign
        label = rules.name[:30] + " (copy)" * bool(document.campaign_error) if rules else ""
        if rules and not rules.path:
            tip = "These rules are not the book’s. Click to make them a campaign of your own."
        elif document.campaign_error:
            tip = f"The character’s copy of the rules stands. {document.campaign_error}"
        else:
            tip = f"Open the campaign {label}. {document.campaign_news}"
        self.campaign.setToolTip(plain_tooltip(tip))
        if label != self.campaign.label:
            self.campaign.set_label(label)
            self.campaign.setAccessibleName(f"Campaign: {label}")
            self._place_tabs()

    def _follow_library(self) -> None:
        """It changes without the sheet."""
        if self.isVisible():
            self._name_campaign()
            for block in (block for card in self.page.cards.values() for block in card.blocks):
                if isinstance(block, TableView):
                    block.follow_library()

    def _count_warnings(self) -> None:
        count = len(self.document.shown.warnings)
        label = counted(count, "warning")
        if label != self.warnings.label:
            self.warnings.set_label(label)
            if self.warnings.isVisibleTo(self) != (count > 0):
                self.warnings.setVisible(count > 0)
                self._place_tabs()

    def _list_warnings(self) -> None:
        self.document.commit_draft()
        sheet = self.document.sheet
        at = {
            key: location
            for location in cell_locations(sheet)
            if location.cell.warning
            for key in (location.cell.address, location.cell.path)
        }

        def reveal(key: Address | str) -> None:
            if key in at:
                self.reveal(at[key])

        items = [
            (escape_mnemonics(text[:140]), partial(reveal, key))
            for key, text in list(sheet.located_warnings.items())[:MOST_LISTED_WARNINGS]
        ]
        menu = show_menu(self.warnings, items)
        # A file that changes on disk can change the sheet, and these places are the old one's.
        self.document.shown_changed.connect(menu.close)

    def _arrange(self) -> None:
        height = self._header_area.fit(self.width(), self.height() - px(31))
        self._header_area.resize(self.width(), height)
        self._place_tabs()
        self._top = height + px(31)
        self.page.setGeometry(0, self._top, self.width(), self.height() - self._top)
        self.update(0, 0, self.width(), self._top)

    def _place_tabs(self) -> None:
        (x, width), top = content_area(self.width()), self._header_area.height()
        taken = px(116) * self.warnings.isVisibleTo(self)
        for button in (self.campaign, self.game):
            wanted, room = button.sizeHint().width(), width - taken - self.tabs.sizeHint().width()
            named = min(wanted, room)
            button.setVisible(bool(button.label) and room >= min(wanted, px(70)))
            button.setGeometry(x + width - taken - named, top + px(2), named, px(27))
            taken += named * button.isVisibleTo(self)
        tabs_width = min(self.tabs.sizeHint().width(), width - taken)
        self.tabs.setGeometry(x - px(6), top, tabs_width, px(31))
        self.warnings.setGeometry(x + width - px(122), top + px(2), px(122), px(27))
