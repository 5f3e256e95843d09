"""Opening whatever holds characters: a character file, or a PDF that we exported."""

from pathlib import Path
from typing import NamedTuple

from ..errors import about_file
from .charsheet import Saved, load
from .files import read_bytes

LARGEST_PDF = 200_000_000


class Opened(NamedTuple):
    saved: Saved
    from_pdf: bool = False
    """If so it is a new, unsaved character: the PDF is not its file."""
    notices: tuple[str, ...] = ()
    """The sections that the PDF left out, and the fields that could not be read."""


def open_file(path: Path) -> list[Opened]:
    """Every character in the file. Raises `FileError`."""
    with about_file(path):
        if not is_pdf(path):
            return [Opened(load(path))]
        from ..pdf.reading import read_pdf

        found = read_pdf(read_bytes(path, LARGEST_PDF))
        return [Opened(saved, True, notices) for saved, notices in found]


def is_pdf(path: Path) -> bool:
    """Judged by what the file holds, whatever it is called."""
    with path.open("rb") as file:
        return file.read(5) == b"%PDF-"
