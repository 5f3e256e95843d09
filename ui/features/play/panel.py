"""The side panel where rolls are made and actions taken."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from sheetapp.engine import Move, Offer, Reaction, TargetedAttack
from sheetapp.engine.play.offers import OpenOffers
from sheetapp.history import UndoStep

from ...documents.actor import Actor
from ...documents.character import CharacterDocument
from ...documents.document import AnyDocument
from ...theme.palette import SMALL
from ...widgets.controls import Button, ComboBox, Label, escape_mnemonics
from ...widgets.layouts import STRETCH, hbox, tab_into, vbox
from ...widgets.prompts import show_menu
from ...widgets.requests import request_move
from ...widgets.screen_reader import announce
from ..tabs.tab_area import TabArea

if TYPE_CHECKING:
    from .result import ResultView
    from .runner import MoveRunner, Result

RESULTS_KEPT = 30
_HINT = "Click a die to roll it, or Shift-click to set its modifiers first."


class PlayPanel(QWidget):
    reshaped = Signal()

    def __init__(self, tab_area: TabArea) -> None:
        super().__init__()
        self._tab_area = tab_area
        self.document: CharacterDocument | None = None
        self.runner: MoveRunner | None = None
        self.result: ResultView | None = None
        self._earlier: deque[str] = deque(maxlen=RESULTS_KEPT)
        self._came_from: QWidget | None = None
        self.chooser = ComboBox(name="Roll or action")
        self.chooser.activated.connect(self._choose)
        self._help = Label(_HINT, SMALL, muted=True)
        self._log = Button("Earlier results", self._list_earlier, icon="clock", icon_only=True)
        self._log.setEnabled(False)
        self.again = Button(
            "The last roll again, with its modifiers  F5", self.repeat, icon="redo", icon_only=True
        )
        self.again.setEnabled(False)
        self._repeats: dict[Actor, Move] = {}
        self._repeatable = False
        self._selection: list[Actor] = []
        self._waiting: list[Actor] = []
        """Those of the selection who are of other games, and get their own form next."""
        self._step: UndoStep | None = None
        """The step of the result, while it is the last that was taken."""
        tab_area.workspace.history_changed.connect(self._follow_history)
        tab_area.workspace.game_changing.connect(self._forget_moves)
        top = hbox(self.chooser, self.again, self._log, grow=self.chooser)
        self._column = vbox(top, self._help, STRETCH, parent=self, margins=(10, 8, 10, 8))

    @property
    def first_offer(self) -> Button | None:
        return next(iter(self.result.offers), None) if self.result else None

    @property
    def is_idle(self) -> bool:
        return not (self.runner or self.result)

    @property
    def is_aiming(self) -> bool:
        return bool(self.runner and isinstance(self.runner.filled_in, TargetedAttack))

    def follow(self, document: CharacterDocument | None) -> None:
        """While an attack is being aimed, selecting others in its tab makes them its targets."""
        tab, runner, was = self._tab_area.current, self.runner, self._selection
        self._selection = tab.selection() if tab else []
        is_new, self.document = document is not self.document, document
        if runner and not runner.follows_changes:
            return
        if runner and self.is_aiming:
            if not (tab and runner.document in tab.documents()):
                self.close_move()
            elif was != self._selection:
                runner.aim_at(self._selection)
        elif is_new or (runner and was != self._selection):
            self.close_move()
            self._came_from = None
        elif not runner:
            self._offer_moves(None)  # Its game may have changed.
        still_open = self._tab_area.workspace.documents
        if self.result and self.result.result.document not in still_open:
            self._drop(self.result)
            self.result = None
        self._repeats = {who: m for who, m in self._repeats.items() if who.document in still_open}
        self.again.setEnabled(bool(self._selection) and self._selection[0] in self._repeats)

    def drop_action_result(self) -> None:
        """After Undo, what the last action came to may no longer be so."""
        if self.result and not self.result.result.total:
            self._drop(self.result)
            self.result = None
            self.reshaped.emit()

    def take_first_offer(self) -> None:
        """With Shift, its dice are to be typed."""
        if offer := self.first_offer:
            before = self.runner
            offer.click()
            if _shift_is_held() and self.runner and self.runner is not before:
                self.runner.focus_dice()

    def repeat(self) -> None:
        if self._selection and (move := self._repeats.get(self._selection[0])):
            request_move(self, move, True)

    def start(
        self,
        document: CharacterDocument,
        move: Move,
        at_once: bool,
        offers: OpenOffers | None = None,
        *,
        actors: Sequence[Actor] = (),
        faces: str = "",
    ) -> None:
        """For a move that was itself an offer, `offers` are those to show again after it.

        It is for the `actors`, or else for the selection if that starts with the character.
        """
        document.commit_draft()
        # The window's own, as it may not be active again yet after Go To.
        if (focus := self.window().focusWidget()) and not self.isAncestorOf(focus):
            self._came_from = focus
        hurts_or_heals = type(move) in (document.game.damage, document.game.healing)
        self._repeatable = offers is None and not hurts_or_heals
        self._drop_runner()
        self.runner = runner = self._runner_for(document, move, actors, is_offer=offers is not None)
        runner.faces.setText(faces)
        runner.form.reshaped.connect(self.reshaped, Qt.ConnectionType.QueuedConnection)
        runner.done.connect(partial(self._show_result, offers or ()))
        self._column.insertWidget(2, runner)
        tab_into(runner, after=self._log)
        self._offer_moves(type(move))
        # A roll made at once shows its result instead, as room is short.
        is_attack = isinstance(move, TargetedAttack)
        self._help.show_text("" if at_once or is_attack else move.help)
        if not (at_once and runner.needs_no_form and runner.run()):
            if self.result and is_attack:
                self.result.hide()
            runner.refresh()
            runner.show()
            runner.focus()
            announce(self._help, move.title, move.help)
            runner.announce_preview()
        elif self.runner is runner:
            runner.show()
        self.reshaped.emit()

    def close_move(self) -> None:
        self._return_focus()
        self._drop_runner()
        self._help.show_text(_HINT * (not self.result))
        self._offer_moves(None)
        if self.result:
            self.result.show()
        self.reshaped.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close_move()
        else:
            super().keyPressEvent(event)

    def _runner_for(
        self, document: CharacterDocument, move: Move, actors: Sequence[Actor], *, is_offer: bool
    ) -> "MoveRunner":
        from .starting import attack_runner, form_for, split_by_game

        self._waiting, selection = [], self._selection
        if not actors:
            leads = not is_offer and selection and selection[0].document is document
            actors = selection if leads else [Actor(document)]
        if not is_offer:
            move = form_for(actors, move, self._open_documents())
        if isinstance(move, TargetedAttack):
            last = self._repeats.get(Actor(document, move.part(document.sheet)))
            selected = [each for each in selection if each.document is not document]
            runner = attack_runner(document, move, self._open_documents, last, selected)
            runner.replaced.connect(lambda instead: self.start(document, instead, False, ()))
            runner.preceded.connect(partial(self._run_at_once, document))
            runner.outdated.connect(self.close_move)
            return runner
        from .runner import MoveRunner

        group, self._waiting = split_by_game(actors, move)
        return MoveRunner(document, move, self._open_documents, group=group)

    def _run_at_once(self, document: CharacterDocument, action: Move) -> None:
        self.start(document, action, False, ())
        assert self.runner
        self.runner.run()

    def _open_documents(self) -> list[AnyDocument]:
        """With the one in front first, in case a character is in several parties."""
        front = [self._tab_area.subject] if self._tab_area.subject else []
        return [*front, *self._tab_area.workspace.documents]

    def _follow_history(self) -> None:
        done = self._tab_area.workspace.history.done
        if self._step and not (done and done[-1] is self._step):
            self._step = None
            if self.result:
                self.result.show_reactions(False)

    def _forget_moves(self) -> None:
        """They are of a game as it was."""
        self._repeats.clear()
        self._drop(self.result)
        self.result = None
        self.close_move()

    def _offer_moves(self, chosen: type[Move] | None) -> None:
        options: dict[object, str] = {None: "Roll or act…"}
        if document := self.runner.document if self.runner else self.document:
            self.chooser.theme = document.game.theme
            options |= {m: m.title for m in (*document.game.all_moves, chosen) if m}
        self.chooser.set_options(options, chosen)

    def _choose(self) -> None:
        move = self.chooser.chosen()
        if (document := self.runner.document if self.runner else self.document) and isinstance(
            move, type
        ):
            self.start(document, move(), False)
        else:
            self.close_move()

    def _show_result(self, offers: OpenOffers, result: "Result") -> None:
        from sheetapp.engine.play.results import with_total

        from .result import ResultView

        self._drop(self.result)
        self.result = ResultView(result, offers)
        self.result.offer_taken.connect(partial(self._take_offer, result.document))
        self._column.addWidget(self.result)
        self.result.show()
        tab_into(self.result, after=self.runner.button if self.runner else self._log)
        changes = self.runner.spoken_changes() if self.runner else ""
        announce(self.result, self.result.spoken(changes))
        self._step = next(reversed(self._tab_area.workspace.history.done), None)
        assert self.runner
        move, actor = self.runner.filled_in, self.runner.group[0]
        if self._repeatable:
            self._repeats[actor] = move
            self.again.setEnabled(True)
        line = f"{result.who} · {result.title}: {with_total(result.total, result.text)}"
        self._earlier.appendleft(escape_mnemonics(" ".join(line.split())[:140]))
        self._log.setEnabled(True)
        if result.total:
            self._help.show_text("")
            self.reshaped.emit()
        else:
            self.close_move()
        if isinstance(move, TargetedAttack) and self._tab_area.current:
            self._tab_area.current.select(actor)
        if result.created:
            self._tab_area.show_new(result.created)
        if self._waiting:
            self._go_on(move, actor)

    def _go_on(self, move: Move, done: Actor) -> None:
        """To those of the next game in the selection."""
        from .starting import next_game

        actors, theirs, passed_over = next_game(self._waiting, move, done.document.game)
        self._waiting = []
        if passed_over:
            self._tab_area.workspace.notice.emit(passed_over)
        if theirs:
            self.start(actors[0].document, theirs, False, actors=actors)

    def _take_offer(self, document: CharacterDocument, offer: Offer, offers: OpenOffers) -> None:
        from .starting import form_for

        history, step = self._tab_area.workspace.history, self._step
        waits = _shift_is_held()
        if not isinstance(offer, Reaction):
            tab = self._tab_area.current
            aimed = tab and tab.documents()[1:] and document.game.combat.with_target(offer.move)
            move = form_for([Actor(document)], aimed or offer.move, self._open_documents())
            self.start(document, move, not (waits or isinstance(move, TargetedAttack)), offers)
        elif waits and self.result and not self.result.faces.text():
            self.result.faces.setFocus()
        elif step and self.result:
            shown = self.result
            history.run([step])
            self.start(document, offer.move, True, (), faces=shown.faces.text())
            if self.result is shown and self.runner:  # It was refused, so the attack stands.
                self._tab_area.workspace.notice.emit(self.runner.preview.text())
                self.close_move()
                history.run([step])
                self._step = step
                shown.show_reactions(True)

    def _list_earlier(self) -> None:
        show_menu(self._log, [(line, lambda: None) for line in self._earlier])

    def _return_focus(self) -> None:
        focus, target = QApplication.focusWidget(), self._came_from
        if focus and self.isAncestorOf(focus) and target and isValid(target) and target.isVisible():
            target.setFocus()

    def _drop_runner(self) -> None:
        if runner := self.runner:
            runner.follows_changes, self.runner = False, None
            self._drop(runner)

    def _drop(self, widget: QWidget | None) -> None:
        if widget:
            self._return_focus()
            widget.hide()
            self._column.removeWidget(widget)
            widget.deleteLater()


def _shift_is_held() -> bool:
    return bool(QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier)
