"""The main window, which joins the tabs, the panels and the commands."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QMainWindow

from sheetapp.engine import AnyGame, FreeRoll, GameRegistry, Move
from sheetapp.export.text import as_text

from ..documents.campaign import CampaignDocument
from ..documents.character import CharacterDocument
from ..documents.document import AnyDocument
from ..documents.kinds import is_game
from ..documents.workspace import Workspace
from ..features.sheet.grid import GridView
from ..features.sheet.view import SheetView
from ..features.tabs.tab import Tab
from ..features.tabs.tab_area import TabArea
from ..features.tabs.undoing import undo
from ..settings import settings
from ..theme.palette import THEMES, apply_theme, px
from ..widgets.prompts import dropped_files
from ..widgets.requests import CampaignRequest, GameRequest, MoveRequest, Request, Requests
from ..widgets.toast import Toast
from .background import BackgroundTasks
from .edit_commands import EDIT_HANDLERS
from .first_paint import FirstPaint
from .garbage import collect_garbage_on
from .menus import MENUS
from .panels import Panels
from .toolbar import ToolBar

if TYPE_CHECKING:
    from ..features.play.panel import PlayPanel
    from ..features.sheet.why import WhyPanel


class Window(QMainWindow):
    """It paints the tab in front first, and then fills its menus, toolbar and panels."""

    closing = Signal()
    """The window is about to close, with every tab still open and the user asked about each."""

    def __init__(self, games: GameRegistry) -> None:
        super().__init__()
        collect_garbage_on(self)
        self.workspace = Workspace(games, self)
        self.tab_area = TabArea(self.workspace, self._make_tab)
        self.splitter = Panels(self.tab_area)
        self.roster, self.side = self.splitter.roster, self.splitter.side
        self.setCentralWidget(self.splitter)
        self.toast = Toast(self)
        self._menus = {title: self.menuBar().addMenu(title) for title in MENUS}
        self._toolbar = ToolBar()
        self.addToolBar(self._toolbar)
        self._commands: dict[str, QAction] = {}
        self.first_paint = FirstPaint(self)
        self.first_paint.done.connect(self._add_commands)
        self.background = BackgroundTasks(self, self.tab_area, self.first_paint)
        self.setAcceptDrops(True)
        self._restore_geometry()

        for menu in self._menus.values():
            menu.aboutToShow.connect(self._add_commands)
        self.tab_area.current_changed.connect(self._show_title)
        self.tab_area.emptied.connect(self.show_start)
        Requests(self).made.connect(self._answer)
        self.workspace.notice.connect(self.toast.show_message)
        self.closing.connect(self.workspace.stopping)
        self.closing.connect(self.background.finish)

    @property
    def commands(self) -> dict[str, QAction]:
        self._add_commands()
        return self._commands

    @property
    def why(self) -> "WhyPanel":
        return self.splitter.why

    @property
    def play_panel(self) -> "PlayPanel":
        return self.splitter.play

    def _add_commands(self) -> None:
        from .command_states import CommandStates
        from .commands import fill_menus
        from .tab_commands import submenu_listers, tab_handlers

        if not self._commands:
            handlers = self._handlers() | tab_handlers(self.tab_area) | EDIT_HANDLERS
            self._commands = fill_menus(self._menus, handlers, submenu_listers(self.tab_area))
            CommandStates(self._commands, self.splitter)
            self._toolbar.add_buttons(self._commands)

    def _handlers(self) -> dict[str, Callable[[], object]]:
        return {
            "new": self.show_start,
            "open_game": self.open_game,
            "recover": self.background.recover_on_request,
            "save": self.save,
            "save_as": partial(self.save, choose_file=True),
            "export": partial(self.export, printing=False),
            "print": partial(self.export, printing=True),
            "close": self.close_tab,
            "quit": self.close,
            "undo": self.undo,
            "redo": self.redo,
            "go_to": self.go_to,
            "copy_text": self.copy_as_text,
            "roll": partial(self.play_selected, at_once=True),
            "roll_with": partial(self.play_selected, at_once=False),
            "follow": self.play_panel.take_first_offer,
            "again": self.play_panel.repeat,
            "dice": partial(self.start_move, FreeRoll()),
            "party": self.show_party,
            "new_party": partial(self.show_party, new=True),
            "share_rule": self.why.share_rule,
            "next_page": partial(self.turn_page, 1),
            "previous_page": partial(self.turn_page, -1),
            "why": self.splitter.read_why,
            "side": self.splitter.toggle_side,
            "characters": self.splitter.toggle_roster,
            **{f"theme_{key}": partial(self.choose_theme, key) for key in THEMES},
            "manual": self.show_manual,
            "about": self.show_about,
        }

    def show_start(self, *, game: AnyGame | None = None) -> None:
        from ..features.creation.start import StartPage

        self.tab_area.show_tab(StartPage(self.tab_area, game))

    def open_game(self) -> None:
        from ..features.designer.carried import open_game

        if document := self.tab_area.document:
            open_game(self.tab_area, document)

    def save(self, *, choose_file: bool = False) -> None:
        if self.tab_area.current:
            self.tab_area.save(self.tab_area.current, choose_file)

    def export(self, *, printing: bool) -> None:
        from ..features.printing import export_characters

        if (tab := self.tab_area.current) and tab.may_export():
            export_characters(self.tab_area, tab.documents(), printing=printing)

    def close_tab(self) -> None:
        if self.tab_area.current:
            self.tab_area.close_tab(self.tab_area.current)

    def undo(self) -> None:
        if undo(self.tab_area):
            self.play_panel.drop_action_result()

    def redo(self) -> None:
        undo(self.tab_area, redo=True)

    def go_to(self) -> None:
        from .go_to import GoTo, tab_targets, targets_in

        self.workspace.commit_drafts()
        # Go To takes the focus that Cut and the like work on.
        commands = [action for name, action in self.commands.items() if name not in EDIT_HANDLERS]
        tab = self.tab_area.current
        dialog = GoTo(self, lambda: targets_in(tab, commands) + tab_targets(self.tab_area))
        if tab and tab.subject:
            tab.subject.shown_changed.connect(dialog.refresh)
        dialog.open()

    def copy_as_text(self) -> None:
        if document := self.tab_area.document:
            document.commit_draft()
            QGuiApplication.clipboard().setText(as_text(document.sheet))
            self.toast.show_message(f"Copied {document.title} as text.")

    def start_move(self, move: Move, at_once: bool = False, owner: object = None) -> None:
        if document := owner if isinstance(owner, CharacterDocument) else self.tab_area.document:
            self.splitter.show_side()
            self.play_panel.start(document, move, at_once)

    def play_selected(self, at_once: bool) -> None:
        """The selected value's roll or action, or failing that the first in its row."""
        cells = [self.why.cell]
        if isinstance(grid := QApplication.focusWidget(), GridView) and grid.cells.cells:
            cells += grid.cells.cells[grid.currentIndex().row()]
        if move := next((cell.play for cell in cells if cell.play), None):
            self.start_move(move, at_once)
        else:
            self.toast.show_message("Select a value that has a die beside it.")

    def show_party(self, *, new: bool = False) -> None:
        from ..features.party.tab import show_party_to_fight

        show_party_to_fight(self.tab_area, new=new)

    def turn_page(self, step: int) -> None:
        if self.tab_area.current:
            self.tab_area.current.turn_page(step)

    def choose_theme(self, name: str) -> None:
        settings().setValue("theme", name)
        apply_theme(name)

    def show_manual(self) -> None:
        from ..features.help.manual import Manual

        if not (manual := self.findChild(Manual)):
            manual = Manual(self)
            self.closing.connect(manual.close)
        if (tab := self.tab_area.current) and tab.help_page:
            manual.show_page(tab.help_page)
        manual.bring_to_front()

    def show_about(self) -> None:
        from ..features.help.about import About

        About(self, self.workspace.games).show()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        self.tab_area.open(dropped_files(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.tab_area.may_close(self.tab_area.tabs):
            event.ignore()
            return
        self.closing.emit()
        settings().setValue("geometry", self.saveGeometry())
        self.splitter.remember()

    def _answer(self, request: Request) -> None:
        if isinstance(request, MoveRequest):
            self.start_move(request.move, request.at_once, request.document)
        elif isinstance(request, GameRequest):
            self.open_game()
        elif isinstance(request, CampaignRequest) and self.tab_area.document:
            from ..features.campaign.sharing import answer

            answer(self.tab_area, self.tab_area.document, request)

    def _make_tab(self, document: AnyDocument) -> Tab:
        if isinstance(document, CharacterDocument):
            return SheetView(document)
        if isinstance(document, CampaignDocument):
            from ..features.campaign.tab import CampaignTab

            return CampaignTab(document, self.tab_area, lambda: self.show_start(game=document.game))
        if is_game(document):
            from ..features.designer.tab import DesignerTab

            return DesignerTab(document, self.tab_area, self.show_manual)
        from ..documents.party import PartyDocument
        from ..features.party.tab import PartyTab

        assert isinstance(document, PartyDocument)
        return PartyTab(document, self.tab_area, self.commands)

    def _restore_geometry(self) -> None:
        wanted, room = QSize(px(1400), px(880)), self.screen().availableSize() * 0.92
        self.resize(wanted.boundedTo(room))
        if self.size() != wanted:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        if isinstance(geometry := settings().value("geometry"), QByteArray):
            self.restoreGeometry(geometry)

    def _show_title(self) -> None:
        if tab := self.tab_area.current:
            # Qt would take "[*]" in a name for its own mark of unsaved changes.
            title = self.tab_area.labels.get(tab, "").replace("[*]", "[*][*]")
            self.setWindowTitle(f"{title}[*] – Sheetapp")
            if self.isWindowModified() != (modified := tab.modified()):
                self.setWindowModified(modified)
