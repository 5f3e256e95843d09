"""The kinds of thing a player can enter. Each reads typed text and writes it back.

A record declares a field once, as `con: Annotated[int, Whole("CON", 0, 99)] = 5`. The window, the
PDF, the file reader and the tests all work from that.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from decimal import Decimal
from typing import Any, Protocol, TypeVar

from ...errors import InputError, quoted
from ...numbers import Style, ascii_signs, exact, plain, read_number, signed, with_unit
from ..formulas import read_roll

LONGEST_LINE = 500
LONGEST_PROSE = 200_000

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_LINE_BREAK = re.compile(r"\r\n|[\r\x0b\x0c\x85\u2028\u2029]")


class FieldContext(Protocol):
    """What a field may ask of the sheet that it is on."""

    def row_names(self, table: str) -> Mapping[str, str]: ...
    def path_of(self, label: str) -> str: ...
    def label_of(self, path: str) -> str: ...


class Field:
    """Subclass this for a notation of a game's own, with `parse`, `format` and maybe `read`."""

    width = 8
    """About how many characters a usual value takes."""
    example = ""
    """Shown in a form's empty line, for a notation that is not plain from the label."""
    numeric = False
    """Whether it lines up as a number."""
    takes_changes = False
    """Whether typing `+2` or `-3` adds to it. Such a field has `changed`."""
    changes_in_play = False
    """Whether a character's fillable PDF has a field for it. `in_play` sets this."""

    def __init__(self, label: str, *, help: str = "") -> None:
        self.label = label
        self.help = help

    def parse(self, text: str) -> Any:
        """The value that typed text means. Raises `InputError`."""
        raise NotImplementedError

    def changed(self, value: Any, change: str) -> Any:
        """The value with a typed change added. Raises `InputError`."""
        raise NotImplementedError

    def format(self, value: Any) -> str:
        """Text that `parse` reads back as the value."""
        return str(value)

    def read(self, raw: object) -> Any:
        """The value that a file's JSON means. Raises `InputError`."""
        if isinstance(raw, bool) or not isinstance(raw, str | int | Decimal):
            kinds = {bool: "true or false", list: "a list", dict: "an object", type(None): "null"}
            raise InputError(f"{self.label} cannot be {kinds.get(type(raw), 'that')}.")
        return self.parse(str(raw))

    def suggestions(self) -> Sequence[str]:
        """What to offer while the player types."""
        return ()

    def bound(self, sheet: FieldContext) -> "Field":
        """The field with the options or suggestions that one sheet gives it."""
        return self


FieldT = TypeVar("FieldT", bound=Field)


def in_play(field: FieldT) -> FieldT:
    """The field, declared as one that changes in play."""
    marked = copy(field)
    marked.changes_in_play = True
    return marked


class Numeric(Field):
    """`low` and `high` are hard limits. Outside `usual`, the game's range, is only a warning.

    An `optional` field can be empty (None), and then shows the derived value of the same key.
    `full_label` spells out a label that is an abbreviation.
    """

    numeric = True
    width = 4
    places = 0

    def __init__(
        self,
        label: str,
        low: int = 0,
        high: int = 999,
        *,
        usual: tuple[int, int] | None = None,
        unit: str = "",
        style: Style | None = None,
        optional: bool = False,
        full_label: str = "",
        help: str = "",
    ) -> None:
        super().__init__(label, help=help or full_label)
        self.low, self.high, self.usual = low, high, usual
        self.unit, self.optional, self.full_label = unit, optional, full_label
        self.style = style or (with_unit(unit) if unit else plain)
        self.takes_changes = low >= 0 and style is not signed

    def parse(self, text: str) -> int | Decimal | None:
        if not text.strip():
            return None if self.optional else self._checked(Decimal(0))
        return self._checked(self._number(text))

    def changed(self, value: int | Decimal | None, change: str) -> int | Decimal:
        return self._checked((value or 0) + self._number(change))

    def read(self, raw: object) -> Any:
        if type(raw) is int or isinstance(raw, Decimal):
            return self._checked(Decimal(raw))
        return super().read(raw)

    def format(self, value: int | Decimal | None) -> str:
        return "" if value is None else self.style(exact(value))

    def _number(self, text: str) -> Decimal:
        return read_number(text, unit=self.unit, whole=not self.places)

    def _checked(self, number: Decimal) -> int | Decimal:
        if not (number.is_finite() and self.low <= number <= self.high):
            raise InputError(f"{self.label} goes from {plain(self.low)} to {plain(self.high)}.")
        rounded = round(number, self.places)
        if rounded != number:
            kind = f"{self.places} decimal places at most" if self.places else "whole numbers"
            raise InputError(f"{self.label} takes {kind}, not {quoted(number)}.")
        return Decimal(f"{rounded.normalize() + 0:f}") if self.places else int(rounded)


class Whole(Numeric):
    """An `int`."""


class Counter(Whole):
    """An `int` that goes up and down in play, and so prints even at 0."""

    changes_in_play = True


class Amount(Numeric):
    """A `Decimal`, to four places."""

    places = 4
    width = 6


class Text(Field):
    """One line. Anything can be typed; `suggest` only offers."""

    longest = LONGEST_LINE

    def __init__(
        self, label: str, *, suggest: Iterable[str] = (), width: int = 14, help: str = ""
    ) -> None:
        super().__init__(label, help=help)
        self._suggest = tuple(suggest)
        self.width = width

    def parse(self, text: str) -> str:
        return self._printable(text).replace("\n", " ").replace("\t", " ").strip()

    def suggestions(self) -> Sequence[str]:
        return self._suggest

    def _printable(self, text: str) -> str:
        if len(text) > self.longest:
            raise InputError(f"{self.label} holds {self.longest:,} characters at most.")
        return _SURROGATE.sub("\ufffd", _UNPRINTABLE.sub("", _LINE_BREAK.sub("\n", text)))


class Prose(Text):
    """Any number of lines."""

    longest = LONGEST_PROSE

    def parse(self, text: str) -> str:
        return self._printable(text)


class DiceText(Text):
    """Dice such as `2d10-1` or `d6 + level`, kept as text, or empty. `Scope.dice` reads them."""

    def __init__(self, label: str, *, help: str = "") -> None:
        super().__init__(label, width=8, help=help)

    def parse(self, text: str) -> str:
        if not (text := super().parse(text)):
            return ""
        roll = read_roll(text)
        written = ascii_signs(text.partition("#")[0]).casefold().lstrip("= ")
        # Words need the spaces between them; dice and numbers are kept in one spelling.
        wordy = roll.names or re.search(r"[0-9] [0-9]|[aeinstm]|or", written)
        dice = (" " if wordy else "").join(written.split()).replace("1⁄2d", "1/2d")
        return super().parse(f"{dice} # {roll.label}" if roll.label else dice)

    def format(self, value: str) -> str:
        dice, mark, label = value.partition("#")
        return re.sub(r"(?<![\w.])1/2d", "½d", dice).replace("-", "−") + mark + label


class Flag(Field):
    """A `bool`."""

    width = 3
    _WORDS = dict.fromkeys(("yes", "y", "true", "on", "1", "x", "✓"), True)
    _WORDS |= dict.fromkeys(("no", "n", "false", "off", "0", ""), False)

    def parse(self, text: str) -> bool:
        if (value := self._WORDS.get(text.strip().casefold())) is None:
            raise InputError(f"{self.label} is yes or no, not {quoted(text)}.")
        return value

    def read(self, raw: object) -> object:
        return raw if isinstance(raw, bool) else super().read(raw)

    def format(self, value: bool) -> str:
        return "Yes" if value else "No"


class Choice(Field):
    """One of a fixed set. `options` maps what is stored (`str` or `int`) to what is shown."""

    def __init__(self, label: str, options: Mapping[Any, str], *, help: str = "") -> None:
        super().__init__(label, help=help)
        self.options = options
        self.width = max(map(len, options.values()), default=0)

    def parse(self, text: str) -> Any:
        wanted = _comparable(text)
        for names in (self.options.values(), map(str, self.options)):
            for key, name in zip(self.options, names, strict=True):
                if _comparable(name) == wanted:
                    return key
        known = ", ".join(name for name in self.options.values() if name)
        raise InputError(f"{self.label} is one of {known}; not {quoted(text)}.")

    def read(self, raw: object) -> Any:
        if type(raw) in (str, int, Decimal):
            for key in self.options:
                if key == raw:
                    return key
        return super().read(raw)

    def format(self, value: Any) -> str:
        return self.options.get(value, "")


class Pick(Text):
    """A `str` key chosen among things on the sheet, such as a roll's skill."""

    def __init__(
        self, label: str, options: Callable[[Any], Mapping[str, str]], *, help: str = ""
    ) -> None:
        super().__init__(label, width=10, help=help)
        self._options = options

    def bound(self, sheet: FieldContext) -> Choice:
        return Choice(self.label, self._options(sheet), help=self.help)


class Link(Pick):
    """The id of a row in one of the character's own tables. Deleting the row empties the link.

    `none` names the empty choice; without it, an empty link stands for the first row. A `personal`
    link means nothing to another character, so a library's entry does not keep it.
    """

    def __init__(
        self, label: str, table: str, *, none: str = "", personal: bool = False, help: str = ""
    ) -> None:
        def options(sheet: FieldContext) -> Mapping[str, str]:
            rows = sheet.row_names(table)
            return {"": none, **rows} if none else rows

        super().__init__(label, options, help=help)
        self.table, self.none, self.personal = table, none, personal


class Mention(Text):
    """Text that names a row of any table whose key is `table`.

    Renaming the row changes the text too, unless another row still has the old name.
    """

    table: str

    def renamed(self, text: str, old: str, new: str) -> str:
        return new if text == old else text


class Ranking(Field):
    """On a form only: all the `options`' keys as a `tuple`, in the order the player puts them."""

    def __init__(self, label: str, options: Mapping[str, str], *, help: str = "") -> None:
        super().__init__(label, help=help)
        self.options = options


class Ally(Field):
    """On a form only: the key in `Play.others` of a character of the same game; "" is oneself."""

    def __init__(self, label: str, *, oneself: bool = True, help: str = "") -> None:
        super().__init__(label, help=help)
        self.oneself = oneself


class Allies(Field):
    """On a form only: a `tuple` of keys in `Play.others`, of characters that suit `when`."""

    def __init__(self, label: str, *, when: Callable[[Any], object] = bool, help: str = "") -> None:
        super().__init__(label, help=help)
        self.when = when


class Fallen(Allies):
    """`Allies` that offers only those who are out of the fight."""


def titled(*keys: str) -> dict[str, str]:
    """Options that are shown as their keys read: `hit_points` as “Hit Points”."""
    return {key: key.replace("_", " ").title() for key in keys}


def _comparable(text: str) -> str:
    return "".join(ascii_signs(text).casefold().replace("_", " ").split())
