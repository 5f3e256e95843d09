"""Go to: a few letters reach any field, roll or action."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import zip_longest

from msgspec.structs import replace
from PySide6.QtCore import QSize, QStringListModel, Qt
from PySide6.QtGui import QAction, QKeyEvent, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QWidget

from sheetapp.engine import GameSheet, Move, Roll
from sheetapp.engine.cell_locations import CellLocation, cell_locations

from ..features.sheet.table import TableView
from ..features.sheet.targets import cell_targets, places_of
from ..features.sheet.view import SheetView
from ..features.tabs.tab import Tab, Target
from ..features.tabs.tab_area import TabArea
from ..theme.drawing import RIGHT, draw_box, draw_text
from ..theme.palette import SMALL, font, palette_for, px, text_width
from ..widgets.controls import TextBox
from ..widgets.item_views import Index, Option, item_state
from ..widgets.layouts import vbox
from ..widgets.lists import ListView
from ..widgets.prompts import Dialog
from ..widgets.requests import request_move
from ..widgets.screen_reader import announce

MOST_SHOWN = 60


def targets_in(tab: Tab | None, commands: Iterable[QAction]) -> list[Target]:
    """Each with a title of its own. A field comes before the rolls, which may share its name."""
    targets: list[Target] = []
    if tab and tab.plays and (document := tab.document):
        found, moves = list(cell_locations(document.sheet)), document.game.all_moves
        targets += _move_targets(tab, (move for move in moves if not issubclass(move, Roll)))
        if isinstance(tab, SheetView):
            targets += _sheet_targets(tab, found)
        targets += _move_targets(tab, (move for move in moves if issubclass(move, Roll)))
        targets += _button_targets(tab, document.sheet, found)
    targets += tab.targets() if tab else ()
    actions = *(tab.actions() if tab else ()), *commands
    targets += (Target(a.iconText(), "Command", a.trigger) for a in actions if a.isEnabled())
    return _told_apart(targets)


def tab_targets(tab_area: TabArea) -> list[Target]:
    others = {tab: label for tab, label in tab_area.labels.items() if tab is not tab_area.current}
    return [Target(label, "Tab", partial(tab_area.show_tab, tab)) for tab, label in others.items()]


def _move_targets(tab: Tab, moves: Iterable[type[Move]]) -> Iterator[Target]:
    return (Target(m.title, "Play", partial(request_move, tab, m(), False)) for m in moves)


def _button_targets(tab: Tab, sheet: GameSheet, found: list[CellLocation]) -> Iterator[Target]:
    moves: dict[Move, CellLocation] = {}
    for location in found:
        if location.cell.play:
            moves.setdefault(location.cell.play, location)
    for play, location in moves.items():
        if isinstance(play, Roll) or play != type(play)():
            title = f"{'Roll' if isinstance(play, Roll) else play.title}: {location.owner}"
            detail = f"{play.title}  ·  {location.cell.reading}"
            places = play.title, *places_of(sheet, location)
            yield Target(title, detail, partial(request_move, tab, play, True), places)


def _sheet_targets(view: SheetView, found: list[CellLocation]) -> Iterator[Target]:
    document = view.document
    yield from cell_targets(document.sheet, found, view.reveal)
    for page in document.game.pages:
        for card, scope in page.placed(document.sheet):
            for table in (table for table in card.tables if table.adds):
                add = partial(_add_row, partial(view.turn_to, page, card, scope.address, table))
                noun = table.declaration(scope)[0].noun
                yield Target(f"Add {noun}", card.title_for(document.sheet, scope), add)
    for number, page in enumerate(document.game.pages):
        yield Target(page.title, "Page", partial(view.tabs.setCurrentIndex, number))


def _add_row(turn_to_table: Callable[[], object]) -> None:
    if isinstance(table := turn_to_table(), TableView):
        table.add()


def _told_apart(targets: list[Target]) -> list[Target]:
    namesakes: dict[str, list[Target]] = defaultdict(list)
    for target in targets:
        namesakes[target.title].append(target)
    notes = {
        title: iter(_differences([each.places or (each.detail,) for each in group]))
        for title, group in namesakes.items()
        if len(group) > 1
    }
    return [
        replace(each, title=f"{each.title} ({note})")
        if each.title in notes and (note := next(notes[each.title]))
        else each
        for each in targets
    ]


def _differences(places: list[tuple[str, ...]]) -> list[str]:
    """For each, the first of its places that tell it from the others; failing that, a number."""
    notes: list[tuple[str, ...]] = [()] * len(places)
    for column in (*zip_longest(*places, fillvalue=""), map(str, range(1, len(places) + 1))):
        longer = [(*note, place) for note, place in zip(notes, column, strict=True)]
        before, after = Counter(notes), Counter(longer)
        notes = [
            new if after[new] < before[old] else old for old, new in zip(notes, longer, strict=True)
        ]
    return [", ".join(filter(None, note)) for note in notes]


def matching(targets: list[Target], query: str) -> list[Target]:
    """Those that hold every word typed: first those whose words start so, and then the shortest."""
    wanted = query.casefold().split()

    def rank(target: Target) -> tuple[int, int]:
        words = target.title.casefold().replace("(", "").split()
        starts = sum(any(word.startswith(part) for word in words) for part in wanted)
        return -starts, len(target.title.partition(" (")[0].split())

    found = [t for t in targets if all(part in t.title.casefold() for part in wanted)]
    return (sorted(found, key=rank) if wanted else found)[:MOST_SHOWN]


class _Line(QStyledItemDelegate):
    """Draws a match's title on the left, and its detail on the right."""

    def __init__(self, dialog: "GoTo") -> None:
        super().__init__(dialog)
        self._dialog = dialog

    def sizeHint(self, option: Option, index: Index) -> QSize:
        return QSize(px(100), px(26))

    def paint(self, painter: QPainter, option: Option, index: Index) -> None:
        (area, chosen, _), palette, found = item_state(option), palette_for(), self._dialog.found
        title = str(index.data())
        detail = " ".join(found[index.row()].detail.splitlines()).strip(" ·") if found else ""
        if chosen:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_box(painter, area, palette.tint, palette.accent)
        area = area.adjusted(px(8), 0, -px(8), 0)
        split = area.width() - min(text_width(detail, SMALL), area.width() // 2)
        left = area.adjusted(0, 0, split - area.width() - px(8), 0)
        draw_text(painter, left, title, font(bold=chosen), palette.text)
        draw_text(painter, area.adjusted(split, 0, 0, 0), detail, font(SMALL), palette.muted, RIGHT)


class GoTo(Dialog):
    def __init__(self, parent: QWidget, find_targets: Callable[[], list[Target]]) -> None:
        super().__init__(parent, "Go To", 520, 380)
        self._find_targets, self._targets = find_targets, find_targets()
        self.found: list[Target] = []
        self.query = TextBox("Go to", placeholder="A field, a roll, an action or a command")
        self._lines = QStringListModel(self)
        self.list = ListView("Matches", self._lines)
        self.list.setItemDelegate(_Line(self))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        vbox(self.query, self.list, parent=self)
        self.query.textChanged.connect(self._search)
        self.query.returnPressed.connect(self._go)
        self.list.clicked.connect(self._go)
        self._search("")

    def refresh(self) -> None:
        """List the targets again: a file that changes on disk can change the tab behind."""
        if self.isVisible():
            chosen, self._targets = self.list.currentIndex().data(), self._find_targets()
            self._search(self.query.text())
            if chosen in (titles := self._lines.stringList()):
                self.list.setCurrentIndex(self._lines.index(titles.index(chosen)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}.get(event.key())
        if step and self.found:
            row = (self.list.currentIndex().row() + step) % len(self.found)
            self.list.setCurrentIndex(self._lines.index(row))
            self._announce_match()
        else:
            super().keyPressEvent(event)

    def _search(self, query: str) -> None:
        self.found = matching(self._targets, query)
        titles = [" ".join(target.title.splitlines()) for target in self.found]
        self._lines.setStringList(titles or ["Nothing matches."])
        self.list.setCurrentIndex(self._lines.index(0))
        self._announce_match()

    def _announce_match(self) -> None:
        """The focus stays in the box, so a screen reader would not read the list."""
        index = self.list.currentIndex()
        row, found = index.row(), self.found
        more = (found[row].detail, f"{row + 1} of {len(found)}") if found else ()
        announce(self, index.data(), *more)

    def _go(self) -> None:
        if self.found:
            target = self.found[self.list.currentIndex().row()]
            self.accept()
            target.go()
