"""One move, from its form through a preview to carrying it out."""

from collections.abc import Callable, Sequence
from random import Random, random

from msgspec import Struct
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from sheetapp.dice import Roller
from sheetapp.dice.roller import read_faces
from sheetapp.engine import (
    Action,
    Allies,
    Ally,
    Check,
    GameCharacter,
    Line,
    Move,
    Offer,
    Outcome,
    Roll,
    TargetedAttack,
)
from sheetapp.engine.cell_locations import changed_vitals
from sheetapp.engine.fights.carrying_out import Done, carry_out
from sheetapp.engine.model.records import declared_fields, fields_holding
from sheetapp.engine.play.performing import with_valid_picks
from sheetapp.engine.play.results import describe_odds, dice_thrown, next_die
from sheetapp.errors import InputError, UnansweredError
from sheetapp.numbers import Number, plain

from ...documents.actor import Actor
from ...documents.character import CharacterDocument
from ...documents.document import AnyDocument
from ...documents.party import Source
from ...documents.scene import Scene
from ...theme.palette import SMALL
from ...widgets.controls import Button, Label, TextBox, plain_tooltip
from ...widgets.layouts import hbox, vbox
from ...widgets.screen_reader import announce
from ...widgets.scrolling import ScrollArea
from .chart import OddsChart
from .form import MoveForm

OpenDocuments = Callable[[], Sequence[AnyDocument]]


class Result(Struct, frozen=True):
    document: CharacterDocument
    who: str
    title: str
    text: str
    dice: str
    offers: tuple[Offer, ...]
    lines: tuple[Line, ...] = ()
    total: str = ""
    success: bool | None = None
    created: GameCharacter | None = None


def typed_dice_box(document: CharacterDocument) -> TextBox:
    box = TextBox("Dice thrown by hand", document.game.theme, "Or type your own dice")
    box.setToolTip(plain_tooltip("The faces that you threw, in order: 4 7"))
    return box


def _reaches_others(move: Move) -> bool:
    return isinstance(move, TargetedAttack) or bool(fields_holding(type(move), Ally | Allies))


class MoveRunner(QWidget):
    """Dice that are yet to be thrown are never shown, unless it is `preview_only`.

    `open_documents` gives the parties and characters that a move may touch besides its own.
    With a `group`, the move is carried out for each of them.
    """

    done = Signal(Result)
    previewed = Signal(object)
    """The `Outcome` that an action would have, or None if it cannot be done."""

    def __init__(
        self,
        document: CharacterDocument,
        move: Move,
        open_documents: OpenDocuments,
        *,
        group: Sequence[Actor] = (),
        preview_only: bool = False,
        seed: float | None = None,
    ) -> None:
        super().__init__()
        self.document, self._open_documents = document, open_documents
        self.group = group or [Actor(document)]
        self._is_roll, theme = isinstance(move, Roll), document.game.theme
        self._preview_only = preview_only
        self.follows_changes = True
        """Not while it makes its own, nor once it has been closed."""
        self.throws_dice = False
        """Whether the action, as it is filled in, throws any."""
        self.seed, self.filled_in = seed or random(), with_valid_picks(move, document.sheet)
        scene = self._scene()
        others = scene.fight().in_reach(scene.key)
        rest = [each.document.sheet for each in self.group[1:]]
        self.form = MoveForm(self.filled_in, document.sheet, others, self._asks, rest)
        self.preview, self.changes = Label(), Label(bold=True)
        self._not_yet = Label(scale=SMALL, muted=True)
        """An outcome is told in the past tense, so its preview could be taken for done."""
        self.thrown = Label(scale=SMALL, muted=True)
        self.chart = OddsChart(theme)
        self.faces = typed_dice_box(document)
        self.button = Button(self._verb(), self.run, theme=theme, primary=True)
        self.scroller = ScrollArea(self.form, fits_content=True)
        line = hbox(self.faces, self.button, grow=self.faces)
        self.absent = Label(scene.out_of_reach * _reaches_others(move), SMALL, muted=True)
        notes = [self.absent] * bool(self.absent.text())
        self.column = vbox(*self._stack(), *notes, line, parent=self, margins=0, spacing=4)

        self.form.changed.connect(self.refresh)
        self.faces.textEdited.connect(self.refresh)
        self.form.changed.connect(self.announce_preview)
        self.faces.textEdited.connect(self.announce_preview)
        for each in (document,) if self._is_roll else scene.characters.values():
            each.changed.connect(self._follow_documents)
        self.form.dice_wanted.connect(self.focus_dice)
        self.faces.returnPressed.connect(self.form.submitted)
        if preview_only:
            self.button.hide()
        else:
            self.form.submitted.connect(self.run)

    def focus(self) -> None:
        if not self.form.focus_first():
            self.button.setFocus()

    def focus_dice(self) -> None:
        """If it throws any."""
        if not self.faces.isHidden():
            self.faces.setFocus()

    @property
    def needs_no_form(self) -> bool:
        """Whether it may be run as it stands, where the player asks for that."""
        return self._is_roll

    def aim_at(self, actors: Sequence[Actor]) -> None:
        """Make them the targets, if it has any."""

    def throw_again(self) -> None:
        self.seed = random()
        self.faces.clear()
        self.refresh()
        self.announce_preview()

    def announce_preview(self) -> None:
        announce(self, self.preview.text(), self.spoken_changes(), self.thrown.text())

    def spoken_changes(self) -> str:
        return self.changes.text().replace("→", "to")

    def refresh(self) -> None:
        outcome, self.throws_dice = None, False
        self.changes.show_text("")
        self.thrown.show_text("")
        self._not_yet.show_text("")
        try:
            outcome, works = self._preview(self._read(), self._dice()), True
        except InputError as error:
            self.preview.show_text(str(error), problem=True)
            works = False
        self.chart.setHidden(not (works and self._has_chart()))
        self.faces.setHidden(not (self._is_roll or self.throws_dice or self.faces.text()))
        self.button.setEnabled(works)
        self.scroller.updateGeometry()
        self.previewed.emit(outcome)

    def run(self) -> bool:
        """Says whether it was done."""
        for each in self._open_documents():
            each.commit_draft()
        scene = self._scene()
        try:
            move, who = self._read(), list(map(scene.id_of, self.group))
            done = carry_out(scene.fight(), who, move, self._dice())
            self.follows_changes = False
            created = scene.apply(self._step_name(move, done), done)
        except InputError as error:
            self.refresh()
            self.preview.show_text(str(error), problem=True)
            if isinstance(error, UnansweredError):
                self.form.inputs[error.key].setFocus()
            announce(self, str(error))
            return False
        finally:
            self.follows_changes = True
        announce(self)  # The result takes the place of a preview that is yet to be said.
        self.seed, self.filled_in = random(), move
        self.faces.clear()
        total = "" if done.total is None else plain(done.total)
        if isinstance(move, Roll) and total:
            self.refresh()
            self._show_odds(move.check(self.document.sheet), done.total)
        told = self._who(), done.title, done.text, done.dice, done.offers, done.lines
        self.done.emit(Result(self.document, *told, total, done.success, created))
        return True

    def _verb(self) -> str:
        return "Roll" if self._is_roll else "Apply"

    def _stack(self) -> list[QWidget]:
        return [self.scroller, self._not_yet, self.preview, self.changes, self.thrown, self.chart]

    def _has_chart(self) -> bool:
        return self._is_roll and len(self.group) == 1

    def _asks(self, move: Move, key: str) -> bool:
        """Each of a group acts on itself."""
        if len(self.group) > 1 and isinstance(declared_fields(type(move))[key].field, Ally):
            return False
        return move.asks(key, self.document.sheet)

    def _read(self) -> Move:
        return self.form.read(self.document.sheet)

    def _who(self) -> str:
        return f"{len(self.group)} members" if self.group[1:] else self.document.title

    def _step_name(self, move: Move, done: Done[Source]) -> str:
        name = f"Roll {done.title}" if self._is_roll else move.title
        return f"{name} for {self._who()}" if self.group[1:] else name

    def _follow_documents(self) -> None:
        if self.follows_changes:
            self.refresh()

    def _preview(self, move: Move, dice: Roller) -> Outcome | None:
        if len(self.group) > 1:
            names = ", ".join(dict.fromkeys(each.document.title[:30] for each in self.group))
            self.preview.show_text(f"For each of {len(self.group)}: {names}.")
            self.throws_dice = True  # Any of them may, and trying each at every key would lag.
        elif isinstance(move, Roll):
            self._show_odds(move.check(self.document.sheet))
        else:
            assert isinstance(move, Action)
            return self._preview_action(move, dice)
        return None

    def _preview_action(self, action: Action, dice: Roller) -> Outcome:
        scene = self._scene()
        outcome = scene.fight().outcome(scene.key, action, dice)
        dice.finish()
        self.throws_dice = bool(dice.thrown)
        if (waiting := next_die(dice)) and not self._preview_only:
            self.preview.show_text(f"Enter throws the dice, starting with {waiting}.")
        else:
            self._not_yet.show_text("" if self._preview_only else "If you apply it:")
            self.preview.show_text(outcome.text)
            self.changes.show_text("" if self._preview_only else _changes(scene, outcome))
            self.thrown.show_text(dice_thrown(dice.thrown))
        return outcome

    def _show_odds(self, check: Check, rolled: Number | None = None) -> None:
        odds = check.dice.odds()
        self.preview.show_text(describe_odds(check, odds))
        self.chart.show_odds(check, odds, rolled)

    def _dice(self) -> Roller:
        return Roller(Random(self.seed), read_faces(self.faces.text()))

    def _scene(self) -> Scene:
        return Scene(self.document, self._open_documents())


def _changes(scene: Scene, outcome: Outcome) -> str:
    changes = []
    for key, character in {scene.key: outcome.character, **outcome.others}.items():
        document = scene.characters[key]
        owner = f"{document.title}: " * (key != scene.key)
        changed = changed_vitals(document.sheet, document.sheet.recalculated(character))
        changes += [owner + change for change in changed]
    return " · ".join(changes).replace(" → ", "\N{NO-BREAK SPACE}→\N{NO-BREAK SPACE}")
