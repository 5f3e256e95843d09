"""A character's sheet: the masthead, the cards packed on to pages, and each page's foot."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ..engine import Card, Scope
from ..engine.cells import cell_at
from ..engine.records import Address
from . import boxes
from .blocks import part_of, pools_of
from .entries import KEY, Entry, Scribe, present
from .faces import GREY, LABEL, Face
from .fonts import BOLD, INK, REGULAR, Type, fitted, shortened, width_of, wrap
from .manifest import Slot
from .packing import COLUMNS, GAP, Shapes, pack, span_width
from .pen import Box, Pen
from .sections import Placed
from .strips import PADDING, Panel, Strip, stack

MARGIN = 26.0
FOOT = 13.0
PORTRAIT = 92.0


class Picture(NamedTuple):
    name: str
    width: int
    height: int


class Titles(NamedTuple):
    name: str
    subtitle: str


def body_of(size: tuple[float, float]) -> Box:
    return Box(MARGIN, MARGIN, size[0] - 2 * MARGIN, size[1] - 2 * MARGIN - FOOT)


def draw_sheet(
    scribe: Scribe,
    titles: Titles,
    cards: Sequence[Placed],
    picture: Picture | None,
    body: Box,
    pens: Iterator[Pen],
) -> Iterator[Pen]:
    """Each page in turn, drawn."""
    sheet, face = scribe.sheet, scribe.face
    masthead = _masthead(scribe, titles, picture, body.width)
    in_masthead = {
        cell.address
        for block in (sheet.game.pools, sheet.game.vitals)
        for (cell,) in block.cells(sheet, sheet)
    }
    shapes = [_shapes(scribe, card, scope, body.width, in_masthead) for card, scope in cards]
    pages = pack([card for card in shapes if card], masthead.height + GAP, body.height)
    for number, (spots, pen) in enumerate(zip(pages, pens, strict=False), start=1):
        if number == 1:
            masthead.draw(pen, body.band(0, masthead.height))
        for spot in spots:
            left = span_width(spot.column, body.width) + GAP
            box = body.part(left, span_width(spot.span, body.width)).band(spot.top, spot.height)
            if spot.content:
                spot.content[0].draw(pen, box, spot.content[1])
            else:
                face.frame(pen, box)
                slot = Slot((), "notes", "more", "Notes") if scribe.fillable else None
                boxes.ruled(1, slot).draw(pen, box.inset(PADDING, 2))
        credit = f"{sheet.game.title} by {sheet.game.author}"
        draw_foot(pen, body, titles.name, credit, f"Page {number} of {len(pages)}")
        yield pen


def draw_foot(pen: Pen, body: Box, name: str, credit: str, page: str) -> None:
    line = body.band(body.height + 4, FOOT - 4)
    bold = Type(BOLD, 7, GREY)
    name = shortened(name, bold, body.width / 4)
    pen.text(line, name, bold)
    ending = "    ".join([*(f"{mark} {KEY[mark]}" for mark in KEY if mark in pen.marks), page])
    pen.text(line, ending, LABEL, "right")
    taken = width_of(name, bold) + 8 if name else 0
    room = body.width - taken - width_of(ending, LABEL) - 8
    pen.text(line.part(taken, room), shortened(credit, LABEL, room), LABEL)


def draw_portrait(face: Face, pen: Pen, frame: Box, picture: Picture | None) -> None:
    if picture:
        inside = frame.inset(3.5, 3.5)
        scale = min(inside.width / picture.width, inside.height / picture.height)
        margins = inside.width - picture.width * scale, inside.height - picture.height * scale
        pen.picture(picture.name, inside.inset(margins[0] / 2, margins[1] / 2))
    else:
        pen.text(frame.band(frame.height - 13, 10), "Portrait", LABEL, "centre")
    face.frame(pen, frame, weight=0.9)


def vitals_of(scribe: Scribe) -> list[Entry]:
    sheet = scribe.sheet
    return present([scribe.entry(cell, sheet) for (cell,) in sheet.game.vitals.cells(sheet, sheet)])


def _shapes(
    scribe: Scribe, card: Card, scope: Scope[Any], width: float, repeats: set[Address]
) -> Shapes:
    own = any(card in page.cards for page in scribe.sheet.game.own_pages)
    found = (part_of(scribe, block, scope, spare=own, skip=repeats) for block in card.blocks)
    parts = [part for part in found if part]
    title = card.title_for(scribe.sheet, scope)
    shapes = {}
    for span in sorted(range(1, COLUMNS + 1), key=lambda span: abs(span - card.span)):
        outer = span_width(span, width)
        inner = outer - 2 * PADDING
        near = abs(span - card.span) <= 1 or not shapes
        if (
            parts
            and near
            and (all(p.suits(inner) for p in parts) or (span == COLUMNS and not shapes))
        ):
            strips = boxes.apart([list(part.strips(inner)) for part in parts])
            shapes[span] = Panel(scribe.face, title, strips, outer)
    return shapes


def _masthead(scribe: Scribe, titles: Titles, picture: Picture | None, full: float) -> Strip:
    """The name over the pools and vitals, with the portrait beside them."""
    sheet, face = scribe.sheet, scribe.face
    framed = picture or (scribe.blank and not scribe.fillable)
    width = full - (PORTRAIT + 2 * GAP if framed else 0)
    title = _title(scribe, titles, width)

    pools = pools_of(scribe, sheet.game.pools, sheet)
    vitals = [[entry] for entry in vitals_of(scribe)]
    vitals_width = min(62.0 * len(vitals), width * 0.52) if pools else width
    pools_width = width - vitals_width - 2 * GAP
    left = list(boxes.pools(face, pools, pools_width)) if pools else []
    right = list(boxes.tiles(face, vitals, vitals_width, 13)) if vitals else []
    if not pools:
        right = right and list(boxes.tiles(face, vitals, min(width, 90.0 * len(vitals)), 13))
    below = max(sum(strip.height for strip in side) for side in (left, right))

    def draw(pen: Pen, box: Box) -> None:
        title.draw(pen, box.part(0, width).band(0, title.height))
        rest = box.band(title.height, box.height - title.height)
        stack(pen, rest.part(0, pools_width), left)
        stack(pen, rest.part(width - vitals_width, vitals_width), right)
        if framed:
            draw_portrait(face, pen, Box(box.right - PORTRAIT, box.y, PORTRAIT, PORTRAIT), picture)

    return Strip(max(title.height + below, PORTRAIT if framed else 0), draw)


def _title(scribe: Scribe, titles: Titles, width: float) -> Strip:
    face, sheet = scribe.face, scribe.sheet
    game, brand = face.cased(sheet.game.title), face.lettering(11.5)
    room = width - width_of(game, brand) - 12
    name = face.cased(titles.name)
    style = face.lettering(23)._replace(colour=INK)
    style = face.lettering(fitted(name, style, room, 12).size)._replace(colour=INK)
    names = wrap(name, style, room)
    pitch = style.size + 2
    under = Type(REGULAR, 9, GREY)
    subtitles = wrap(titles.subtitle, under, room) if titles.subtitle else []
    height = max(len(names) * pitch + len(subtitles) * 11, 28) + 10

    def draw(pen: Pen, box: Box) -> None:
        words = box.band(0, height - 9)
        if scribe.blank:
            pen.text(words.band(words.height - 10, 10), "Name", LABEL)
            entry = scribe.entry(cell_at(sheet, sheet, "name"), sheet)
            entry.draw(pen, words.part(24, room - 24), "left", Type(BOLD, 18))
        for number, line in enumerate(names):
            pen.text(words.band(number * pitch + (0 if subtitles else 2), pitch), line, style)
        for number, line in enumerate(subtitles):
            pen.text(words.band(len(names) * pitch + number * 11, 11), line, under)
        pen.text(words.band(words.height - 24, 14), game, brand, "right")
        pen.text(words.band(words.height - 10, 9), "Character sheet", LABEL, "right")
        face.flourish(pen, box.x, box.bottom - 6, width)

    return Strip(height, draw)
