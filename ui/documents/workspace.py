"""The open documents, and all that is done to them besides editing."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import time
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from sheetapp.engine import GameCharacter, GameRegistry
from sheetapp.errors import FileError, about_file
from sheetapp.history import History
from sheetapp.storage.files import file_key, write_atomically
from sheetapp.storage.kinds import Content, FileState

from ..settings import data_folder
from .campaign import CampaignDocument
from .character import CharacterDocument
from .closed import closed_character
from .document import AnyDocument, D, Document
from .following import Following
from .following_games import Follower
from .kinds import is_game, type_for_suffix

if TYPE_CHECKING:
    from sheetapp.storage.versions import Versions

    from .game import GameDocument

MOST_NOTICES = 4


class Workspace(QObject):
    """A document is open while a tab shows it, or shows a document that it is a part of.

    A campaign or a game is open too while an open character follows it.
    """

    opened = Signal(Document)
    closed = Signal(Document)
    changed = Signal(Document)
    """Its state, its path or whether it is modified may be new."""
    edited = Signal()
    """Some document's content is new, if only by one key."""
    game_changing = Signal()
    """Some character is about to be of a new version of its game."""
    history_changed = Signal()
    settled = Signal()
    """It is no longer `busy`."""
    about_to_save = Signal()
    saved = Signal()
    stopping = Signal()
    """The program is about to end."""
    notice = Signal(str)

    def __init__(self, games: GameRegistry, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.games, self.history = games, History(self.history_changed.emit, self._together)
        self.following = Following(self)
        self.following.caught_up.connect(self.settled)
        self._is_in_a_step = False
        self._notices: list[str] = []
        self.documents: list[AnyDocument] = []
        self._shown: list[AnyDocument] = []
        self._kept: dict[AnyDocument, None] = {}
        """The open documents, and those that Undo could open again."""
        self._loaded: list[AnyDocument] = []
        """Read from their files, and yet to be shown."""

    @property
    def busy(self) -> bool:
        """Whether several documents are changing. What concerns them all waits for `settled`."""
        return self._is_in_a_step or self.following.busy

    def characters(self) -> list[CharacterDocument]:
        """Not those that a campaign keeps: only their copies are played."""
        return [each for each in _characters_in(self.documents) if not each.holder]

    def campaigns(self) -> list[CampaignDocument]:
        return [each for each in self.documents if isinstance(each, CampaignDocument)]

    def game_documents(self) -> list["GameDocument"]:
        return list(filter(is_game, self.documents))

    def document_at(self, path: Path) -> AnyDocument | None:
        key, known = file_key(path), (*self._kept, *self._loaded)
        return next((d for d in known if d.path and file_key(d.path) == key), None)

    def new_character(self, content: GameCharacter, *, unsaved: bool = True) -> CharacterDocument:
        """One with no file. Unless it is `unsaved`, closing it unchanged asks no question."""
        document = CharacterDocument(self, content)
        document.can_revert = not unsaved
        return document

    def load(self, path: Path, document_type: type[D]) -> D:
        """The one document of that file. Raises `FileError`."""
        if isinstance(known := self.document_at(path), document_type):
            return known
        content, found = document_type.kind.read(path, self.games)
        document = self.register(document_type(self, content, path))
        document.mark_saved(path, replace(found, content=document.content))
        return document

    def load_any(self, path: Path) -> AnyDocument:
        """By its suffix; as a character if that says nothing. Raises `FileError`."""
        return self.load(path, type_for_suffix(path.suffix))

    def register(self, document: D) -> D:
        """Make it the document of its file, though no tab shows it yet."""
        self._loaded.append(document)
        return document

    def show(self, documents: Iterable[AnyDocument]) -> None:
        """These are the documents that have tabs."""
        self._shown = list(documents)
        self._update()
        self._loaded = []

    def look_for_campaigns(self) -> None:
        """Try again those whose files were missing or broken."""
        self._update(retry=True)

    def use_game_file(self, character: CharacterDocument, path: Path) -> None:
        """Its campaign, if it has one, follows too. Raises `FileError`."""
        own = character.campaign
        self.following.games.use_file(own if isinstance(own, CampaignDocument) else character, path)
        self._update()

    def commit_drafts(self) -> None:
        for document in self.documents:
            document.commit_draft()

    def write(self, document: Document[Content], path: Path, old: FileState[Content]) -> None:
        """Save it over the `old` file, and keep both as versions. Raises `FileError`."""
        if (other := self.document_at(path)) in self.documents and other is not document:
            raise FileError(path, "That file is open in another tab. Close it first.")
        self.about_to_save.emit()
        file_id, content = self._history_id(document, path), document.content
        with about_file(path):
            data = document.kind.encode(content, path, file_id)
            self._keep_version(path, file_id, old.data, old.written_at)
            write_atomically(path, data)
        if other and other is not document:  # A former member, whose file this no longer is.
            other.mark_saved(None, other.saved)
        document.mark_saved(path, FileState(content, "", data, time(), file_id))
        self.saved.emit()
        self._keep_version(path, file_id, data, time())

    def reload(self, document: Document[Content], path: Path, found: FileState[Content]) -> None:
        """Load what another program has written, and keep what that displaces as a version."""
        assert found.content
        file_id = self._history_id(document, path)
        with self._keeping_versions(path):
            mine = document.kind.encode(document.content, path, file_id)
            self._keep_version(path, file_id, mine, time())
        document.replace_content("Reload", found.content, by_user=False)
        document.mark_saved(path, replace(found, content=document.content, id=file_id))
        self.notice.emit(f"Reloaded {path.name}, which another program changed.")

    def versions_of(self, document: AnyDocument, path: Path) -> "Versions":
        document.saved = replace(document.saved, id=self._history_id(document, path))
        return _versions(path, document.saved.id)

    def notify_soon(self, text: str) -> None:
        """A `notice`, but not at once: at launch, the window is yet to show. Several go as one."""
        self._notices.append(text)
        QTimer.singleShot(0, self, self._send_notices)

    def _send_notices(self) -> None:
        waiting, self._notices = list(dict.fromkeys(filter(None, self._notices))), []
        if waiting:
            rest = len(waiting) - MOST_NOTICES
            more = [f"…and {rest} more."] * (rest > 0)
            self.notice.emit("\n".join([*waiting[:MOST_NOTICES], *more]))

    def _history_id(self, document: AnyDocument, path: Path) -> str:
        from sheetapp.storage.versions import history_id

        data = document.saved.data if path == document.path else b""
        with self._keeping_versions(path):
            return history_id(_version_store(), path, document.saved.id, data)
        return document.saved.id

    def _keep_version(self, path: Path, file_id: str, data: bytes, written_at: float) -> None:
        if data and file_id:
            with self._keeping_versions(path):
                _versions(path, file_id).keep(data, written_at)

    @contextmanager
    def _keeping_versions(self, path: Path) -> Iterator[None]:
        """A history that cannot be kept must not stand in the way of a save."""
        try:
            with about_file(path):
                yield
        except FileError as error:
            self.notice.emit(f"Earlier versions of {path.name} cannot be kept. {error.cause}.")

    def _update(self, *, retry: bool = False) -> None:
        was_open, was_kept = self.documents, self._kept
        former = [part for each in self._shown for part in each.former_parts]
        shown = (part for each in self._shown for part in (each, *each.parts))
        # Undo can take out a member whose own file lacks its changes; those must not be lost.
        documents = [*dict.fromkeys([*shown, *(d for d in former if d.path and d.modified)])]
        characters = _characters_in(documents)
        retry = retry or any(
            (isinstance(d, CampaignDocument) or is_game(d)) and d not in was_kept for d in documents
        )
        self.following.games.shown = list(filter(is_game, documents))
        campaigns = (*documents, *(each.campaign for each in characters))
        followers: list[Follower] = [
            *{c: None for c in campaigns if isinstance(c, CampaignDocument)},
            *characters,
        ]
        self.following.follow_games(followers, retry=retry)
        self.following.find_campaigns(characters, retry=retry)
        followed = dict.fromkeys(each.campaign for each in characters if each.campaign)
        kept = [part for each in followed for part in each.parts]
        games = [each.game_source for each in (*followed, *followers) if each.game_source]
        kept += [part for each in games for part in (each, *each.parts)]
        former += [part for each in (*followed, *games) for part in each.former_parts]
        self.documents = [*dict.fromkeys([*documents, *followed, *kept])]
        self._kept = dict.fromkeys([*self.documents, *former])
        self._loaded = [each for each in self._loaded if each not in self._kept]
        for document in (each for each in self._kept if each not in was_kept):
            document.changed.connect(self._relay_change)
            document.status_changed.connect(self._relay_change)
            document.shown_changed.connect(self.edited)
            document.refused.connect(self.notice)
            document.game_changing.connect(self.game_changing)
        for document in sorted({*self.documents} ^ {*was_open}, key=lambda each: each.id):
            (self.opened if document in self.documents else self.closed).emit(document)
        for document in (each for each in was_kept if each not in self._kept):
            for undoable in document.undoables:
                self.history.forget(undoable, known_as=closed_character(undoable))
            document.deleteLater()
        for each in _characters_in(former):
            each.campaign = each.campaign if each.campaign in self._kept else None
            each.game_source = each.game_source if each.game_source in self._kept else None
        for line in self.following.catch_up(_characters_in(self._kept)):
            self.notify_soon(line)

    @contextmanager
    def _together(self) -> Iterator[None]:
        was_in_a_step, self._is_in_a_step = self._is_in_a_step, True
        try:
            yield
            self._update()
        finally:
            self._is_in_a_step = was_in_a_step
        self.settled.emit()

    def _relay_change(self) -> None:
        if isinstance(document := self.sender(), Document):
            # Other kinds of document decide which characters are open, and that cannot wait.
            can_wait = self._is_in_a_step and isinstance(document, CharacterDocument)
            if not (can_wait or self.following.busy):
                self._update()
            self.changed.emit(document)


def _characters_in(documents: Iterable[AnyDocument]) -> list[CharacterDocument]:
    return [each for each in documents if isinstance(each, CharacterDocument)]


def _version_store() -> Path:
    return data_folder() / "versions"


def _versions(path: Path, file_id: str) -> "Versions":
    from sheetapp.storage.versions import Versions  # It loads hashlib, which launch does not need.

    return Versions(_version_store(), path, file_id)
