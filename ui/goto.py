"""Go to: a few letters reach any field, roll or action."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct
from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QDialog, QListView, QVBoxLayout, QWidget

from sheetapp.engine import Move, Roll, Table
from sheetapp.engine.places import Place, places
from sheetapp.engine.play import moves_of

from .look.theme import font, px
from .look.widgets import TextBox
from .sheet.table import TableView
from .sheet.view import SheetView

MOST_SHOWN = 60


class Target(Struct, frozen=True):
    title: str
    detail: str
    go: Callable[[], object]


def sheet_targets(view: SheetView) -> Iterator[Target]:
    document = view.document
    wanted = document.move_wanted.emit
    for move in moves_of(document.game):
        yield Target(move.title, "Play", partial(wanted, move(), False))
    moves: dict[Move, Place] = {}
    cells: dict[object, Place] = {}
    for place in places(document.sheet):
        if place.cell.address[:1] != ("journal",):
            cells.setdefault(place.cell.address or place.cell.path, place)
        if place.cell.play:
            moves.setdefault(place.cell.play, place)
    for play, place in moves.items():
        if isinstance(play, Roll) or play != type(play)():
            title = f"{'Roll' if isinstance(play, Roll) else play.title}: {place.owner}"
            yield Target(
                title, f"{play.title}  ·  {place.cell.reading}", partial(wanted, play, True)
            )
    for place in cells.values():
        value = document.sheet.ledger.values.get(place.cell.path)
        detail = f"{place.cell.reading[:30]}  ·  {place.page.title if place.page else ''}"
        full = value.title if value and value.owner else place.title
        yield Target(full, detail, partial(view.reveal, place))
    for page in document.game.pages:
        for card, scope in page.placed(document.sheet):
            for table in (
                block for block in card.blocks if isinstance(block, Table) and block.adds
            ):
                add = partial(_add_row, partial(view.turn_to, page, card, scope.address, table))
                noun = table.declaration(scope)[0].noun
                yield Target(f"Add {noun}", card.title_for(document.sheet, scope), add)
    for number, page in enumerate(document.game.pages):
        yield Target(page.title, "Page", partial(view.tabs.setCurrentIndex, number))


def _add_row(turn_to_table: Callable[[], object]) -> None:
    if isinstance(table := turn_to_table(), TableView):
        table.add()


def command_targets(actions: list[QAction]) -> Iterator[Target]:
    for action in actions:
        if action.isEnabled():
            yield Target(action.iconText(), "Command", action.trigger)


def matching(targets: list[Target], query: str) -> list[Target]:
    """Those that hold every word typed, those whose words start so first."""
    wanted = query.casefold().split()

    def rank(target: Target) -> int:
        words = target.title.casefold().split()
        return -sum(any(word.startswith(part) for word in words) for part in wanted)

    found = (t for t in targets if all(part in t.title.casefold() for part in wanted))
    return sorted(found, key=rank)[:MOST_SHOWN]


class GoTo(QDialog):
    def __init__(self, parent: QWidget, targets: list[Target]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Go To")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._targets = targets
        self.found: list[Target] = []
        self.query = TextBox("Go to", placeholder="A field, a roll or an action")
        self._lines = QStringListModel(self)
        self.list = QListView()
        self.list.setAccessibleName("Matches")
        self.list.setFont(font())
        self.list.setSpacing(px(2))
        self.list.setModel(self._lines)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        column = QVBoxLayout(self)
        column.addWidget(self.query)
        column.addWidget(self.list)
        self.resize(px(520), px(380))
        self.query.textChanged.connect(self._search)
        self.query.returnPressed.connect(self._go)
        self.list.clicked.connect(self._go)
        self._search("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}.get(event.key())
        if step and self.found:
            row = (self.list.currentIndex().row() + step) % len(self.found)
            self.list.setCurrentIndex(self._lines.index(row))
        else:
            super().keyPressEvent(event)

    def _search(self, query: str) -> None:
        self.found = matching(self._targets, query)
        lines = [f"{target.title}   —   {target.detail.strip(' ·')}" for target in self.found]
        self._lines.setStringList(
            [" ".join(line.splitlines()) for line in lines] or ["Nothing matches."]
        )
        self.list.setCurrentIndex(self._lines.index(0))

    def _go(self) -> None:
        if self.found:
            target = self.found[self.list.currentIndex().row()]
            self.accept()
            target.go()
