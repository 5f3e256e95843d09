"""An attack on a target: who, the odds, and then the throw."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from random import Random
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from sheetapp.dice import Roller
from sheetapp.engine import FighterId, Move, Play, Strike, TargetedAttack
from sheetapp.engine.fights.carrying_out import Done
from sheetapp.engine.fights.fighters import fighter
from sheetapp.engine.play.attacks import chances_text
from sheetapp.engine.play.results import next_die_of
from sheetapp.engine.play.volleys import TRIALS
from sheetapp.errors import InputError
from sheetapp.numbers import odds_percent

from ...documents.actor import Actor
from ...documents.character import CharacterDocument
from ...documents.party import Source
from ...documents.scene import Scene
from ...theme.palette import px
from ...widgets.screen_reader import announce
from .chart import ChanceTiles
from .runner import MoveRunner, OpenDocuments
from .targets import Candidate, TargetList

_StrikesAt = Callable[[tuple[FighterId, ...]], Sequence[Strike[Any]]]
_LEAST_FOR_THE_CHART = 520
_ESTIMATED = f". ≈ is from {TRIALS:,} trials"
_NOBODY = Candidate(None, "Someone with no sheet")


class AttackRunner(MoveRunner):
    """The targets start as those of the move, as far as they are still in the fight."""

    preceded = Signal(Move)
    """An action that must come first, such as reloading, is to be taken at once."""
    replaced = Signal(Move)
    """There is no target, so this move is wanted instead."""
    outdated = Signal()
    """The turn, the attacks made or the members have changed since the form was filled in."""

    def __init__(
        self, document: CharacterDocument, move: TargetedAttack, open_documents: OpenDocuments
    ) -> None:
        scene = Scene(document, open_documents())
        self._play = scene.fight().play(scene.key, Roller(Random()), move)
        self._targets: tuple[FighterId, ...] = ()
        targets, tiles = (
            TargetList(_candidates(scene, self._play, move), document.game.theme),
            ChanceTiles(document.game.theme),
        )
        self._added = targets, tiles
        super().__init__(
            document, move, open_documents, group=[Actor(document, move.part(document.sheet))]
        )
        self.targets, self.tiles = targets, tiles
        self.faces.setPlaceholderText("Press = for your own dice")
        # In a short window the modifiers scroll before the targets do.
        self.column.setStretchFactor(self.scroller, 1)
        standing = [each.id for each in targets.candidates if not each.out or move.kept]
        targets.choose([each for each in move.targets if each in standing])
        targets.ticked = [each for each in move.targets if each in targets.ticked]
        self._is_as_asked = bool(move.targets) and all(each in standing for each in move.targets)
        self._turn = _turn_in(scene)
        if scene.party:
            scene.party.changed.connect(self._follow_turn)
        targets.changed.connect(self.refresh)
        targets.changed.connect(self.announce_preview)
        targets.submitted.connect(self.run)
        targets.dice_wanted.connect(self.focus_dice)

    @property
    def needs_no_form(self) -> bool:
        return self._is_as_asked and not self._needed_first()

    def focus(self) -> None:
        self.targets.setFocus()

    def aim_at(self, actors: Sequence[Actor]) -> None:
        self.targets.choose(list(map(self._scene().id_of, actors)))
        self.targets.setFocus()

    def start_on(self, actors: Sequence[Actor]) -> None:
        """Those of them who are likely targets: a selection may be left over from healing."""
        scene, first = self._scene(), self.targets.candidates[0]
        ids, own = list(map(scene.id_of, actors)), scene.sides.get(scene.key, "")
        likely = (c for c in self.targets.candidates if (c.side == own) == (first.side == own))
        self.targets.choose([each.id for each in likely if each.id and each.id in ids])

    def announce_preview(self) -> None:
        waiting = self.thrown.text() * bool(self.faces.text())
        announce(self, self.tiles.accessibleName(), self.preview.text(), waiting)

    def run(self) -> bool:
        if first := self._needed_first():
            self.preceded.emit(first)
            return False
        with suppress(InputError):  # Running it says what is wrong.
            move = self._read()
            if not move.targets and (instead := move.without_target(self.document.sheet)):
                self.replaced.emit(instead)
                return False
        return super().run()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_chart()

    def _fit_chart(self) -> None:
        """In a short window it gives way to the form."""
        self.chart.setVisible(self.window().height() >= px(_LEAST_FOR_THE_CHART))

    def _follow_turn(self) -> None:
        if self.follows_changes and _turn_in(self._scene()) != self._turn:
            self.outdated.emit()

    def _verb(self) -> str:
        return "Attack"

    def _stack(self) -> list[QWidget]:
        return [*self._added, self.chart, self.preview, self.scroller, self.changes, self.thrown]

    def _has_chart(self) -> bool:
        return True

    def _asks(self, move: Move, key: str) -> bool:
        assert isinstance(move, TargetedAttack)
        targets = [self._play.fighters[who] for who in self._targets if who in self._play.fighters]
        return move.asks_against(key, self.document.sheet, targets)

    def _read(self) -> TargetedAttack:
        sheet, scene = self.document.sheet, self._scene()
        move = self.form.read(sheet)
        assert isinstance(move, TargetedAttack)
        self.targets.most = move.most_targets(sheet)
        self._play = scene.fight().play(scene.key, Roller(Random()), move)
        if self._targets != (chosen := self.targets.chosen()):
            self._targets = chosen
            self.form.read(sheet)  # What it asks can depend on the targets.
        return replace(move, targets=chosen)

    def _who(self) -> str:
        sheet = self.document.sheet
        part = self.filled_in.part(sheet) if isinstance(self.filled_in, TargetedAttack) else ""
        return fighter(sheet, FighterId("", part)).name if part else self.document.title

    def _step_name(self, move: Move, done: Done[Source]) -> str:
        return f"Attack with {done.title[:40]}"

    def refresh(self) -> None:
        self.tiles.show_odds(None)
        self.chart.show_damage({})
        self.targets.show_chances([""] * self.targets.count())
        super().refresh()
        # Nothing comes or goes, so that the form stays under the pointer.
        self._fit_chart()
        self.faces.show()
        first = self._needed_first()
        self.button.set_label(first.title if first else self._verb())
        self.button.setEnabled(self.button.isEnabled() or bool(first))

    def _needed_first(self) -> Move | None:
        with suppress(InputError):  # The preview says what is wrong.
            move = self.form.read(self.document.sheet)
            assert isinstance(move, TargetedAttack)
            return move.needed_first(self.document.sheet)
        return None

    def _preview(self, move: Move, dice: Roller) -> None:
        assert isinstance(move, TargetedAttack)
        sheet, targets = self.document.sheet, self.targets
        scene = self._scene()
        scene.fight().check_able(scene.key, move)
        strikes_at = cache(lambda ids: replace(move, targets=ids).strikes_in(sheet, self._play))
        chances = [self._hit_chance(strikes_at, each.id) for each in targets.candidates]
        targets.show_chances(chances)
        if not move.targets and move.without_target(sheet):
            self.preview.show_text("You type their numbers next.")
            return
        strikes = strikes_at(move.targets)
        strike = next((s for s in strikes if s.target.id == targets.highlighted.id), strikes[0])
        whom = f"{len(strikes)} targets. {strike.target.name}: " * (len(strikes) > 1)
        try:
            odds = strike.odds()
            self.tiles.show_odds(chances_text(odds))
            self.chart.show_damage(odds.damage)
            about = strike.describe_with(odds) + _ESTIMATED * odds.is_estimate
        except InputError as error:
            about = f"{strike.describe()}. {error}"
        self.preview.show_text((whom + about).strip(":. ") or " ")
        if waiting := next_die_of(partial(move.carry_out, sheet, strikes), dice):
            self.thrown.show_text(f"{'Next' if self.faces.text().strip() else 'First'}: {waiting}")
        elif self.faces.text().strip():
            self.thrown.show_text("That is every die.")

    def _hit_chance(self, strikes_at: _StrikesAt, who: FighterId | None) -> str:
        """If it were the target, or one more of those that are ticked."""
        if who is None:
            return ""
        ticked = self.targets.ticked if self.targets.takes_several else []
        aimed = tuple(dict.fromkeys([*ticked, who]))
        try:
            return odds_percent(strikes_at(aimed)[aimed.index(who)].hit_chance())
        except InputError:
            return ""


def _turn_in(scene: Scene) -> object:
    party = scene.party and scene.party.party
    return party and (party.round, party.acting, party.attacks, [m.id for m in party.members])


def _candidates(scene: Scene, play: Play, move: TargetedAttack) -> list[Candidate]:
    """The other sides first, or one's own for healing, so that Enter never harms a friend."""
    sheet, sides = scene.document.sheet, scene.sides
    found = [
        Candidate(who, each.name, sides.get(who.key, ""), each.out)
        for who, each in play.fighters.items()
    ]
    own, friendly, nobody = sides.get(scene.key, ""), False, []
    with suppress(InputError):  # The form says what is wrong.
        friendly, nobody = move.is_friendly(sheet), [_NOBODY] * bool(move.without_target(sheet))
    found.sort(key=lambda each: ((each.side == own) != friendly, bool(each.out)))
    return [*found, *nobody] or [_NOBODY]
