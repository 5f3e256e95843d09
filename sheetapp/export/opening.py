"""Opening whatever holds characters: a character file, a party, a campaign, or one of our PDFs."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..engine import FighterId, GameCharacter, GameRegistry
from ..errors import FileError, InputError, about_file
from ..storage import campaign, party
from ..storage.charsheet import load
from ..storage.files import file_key, read_bytes
from ..storage.following import followed, load_campaign
from ..storage.kinds import GAME_SUFFIX
from ..storage.links import as_linked, check_link
from .pdf.reading.recognising import LARGEST_PDF, is_pdf


class Opened(NamedTuple):
    content: GameCharacter
    from_pdf: bool = False
    """If so it is a new, unsaved character: the PDF is not its file."""
    notices: tuple[str, ...] = ()
    """What a PDF left out or could not be read in it; or what has changed in its campaign."""


def open_file(path: Path, games: GameRegistry, known: Sequence[Path] = ()) -> list[Opened]:
    """Every character in a character file or a PDF. Raises `FileError`.

    `known` are the campaign files that the user has opened: see `campaign_file`.
    """
    with about_file(path):
        if path.suffix.lower() == GAME_SUFFIX:
            raise InputError(
                "It is a game, and holds no character. “sheetapp new” makes one from it."
            )
        if not is_pdf(path):
            return [_opened(load(path, games), path, games, known)]
        from .pdf.reading.reader import read_pdf

        found = read_pdf(read_bytes(path, LARGEST_PDF), games)
        return [Opened(content, True, notices) for content, notices in found]


def characters_in(
    path: Path, games: GameRegistry, known: Sequence[Path] = ()
) -> Iterator[tuple[Path, Opened] | FileError]:
    """Each character of any kind of file with the file that it is kept in, or why it is missing."""
    try:
        if is_party(path):
            yield from _members(path, games, known)
        elif is_campaign(path):
            found = load_campaign(path, games)
            ruleset = found.ruleset(as_linked(path))
            yield from (
                (path, Opened(GameCharacter(ruleset, k.character))) for k in found.characters
            )
        else:
            yield from ((path, opened) for opened in open_file(path, games, known))
    except FileError as error:
        yield error


def _members(
    path: Path, games: GameRegistry, known: Sequence[Path]
) -> Iterator[tuple[Path, Opened] | FileError]:
    seen = set()
    for member in party.load(path, games).members:
        if isinstance(source := member.source, FighterId):
            continue
        if isinstance(source, GameCharacter):
            yield path, _opened(source, path, games, known)
            continue
        try:
            check_link(source, path)
            # A file that is named twice, perhaps through a link, is still one character.
            if (key := file_key(source)) not in seen:
                seen.add(key)
                yield source, _opened(load(source, games), source, games, known)
        except FileError as error:
            yield error


def _opened(
    content: GameCharacter, file: Path, games: GameRegistry, known: Sequence[Path]
) -> Opened:
    current, news = followed(content, file, games, lambda game_key: known)
    return Opened(current, notices=(news,) if news else ())


def is_campaign(path: Path) -> bool:
    return path.suffix.lower() == campaign.SUFFIX


def is_party(path: Path) -> bool:
    return path.suffix.lower() == party.SUFFIX
