"""Printed sheets, and PDFs that open again as characters.

Importing this is cheap: the PDF libraries load when they are first needed. Any thread may call it.
"""

from .exporting import (
    Cancelled,
    Exported,
    Progress,
    Rendered,
    Source,
    export,
    render,
    suggested_name,
)
from .options import PAPERS, Blank, Options, local_paper
from .preview import PageImage, page_image
from .sections import Section, sections_of

__all__ = [
    "PAPERS",
    "Blank",
    "Cancelled",
    "Exported",
    "Options",
    "PageImage",
    "Progress",
    "Rendered",
    "Section",
    "Source",
    "export",
    "local_paper",
    "page_image",
    "render",
    "sections_of",
    "suggested_name",
]
