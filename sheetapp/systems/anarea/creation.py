"""Making a character by the book's dice."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated, Any

from msgspec.structs import replace

from ...dice import Roller, Rud, d
from ...engine import Action, Choice, Flag, Outcome, Pick, Play, Sheet, Step, Text, Whole, get, put
from ...engine.names import identifier
from ...numbers import plain
from . import layout
from .character import (
    TONGUES,
    Chars,
    Language,
    Level,
    Person,
    Species,
    SpeciesName,
    book_languages,
    book_species,
)
from .notations import AMBIDEXTROUS, CharModifiers
from .possessions import book_weapons
from .tables import DISCIPLINES, ROLLED_CHARS, TONGUE_COSTS, WOMEN

OLD_SPEECH = "Old Speech"
SEXES = {"Male": "Male", "Female": "Female"}
_NAMES = {
    "Male": ("Aldric", "Brannoc", "Corvin", "Eskil", "Haldor", "Joram", "Tavish", "Wystan"),
    "Female": ("Aslaug", "Brenna", "Edda", "Ilsabet", "Maren", "Oriel", "Sunniva", "Yrsa"),
}


def rolled_chars(dice: Roller, *, adventurer: bool) -> dict[str, int]:
    """3d6 RUD each, or 4d6 for an adventurer's Chars other than Size."""
    count = 4 if adventurer else 3
    body = d(6, 2).roll(dice, "St and Sz")
    chars = {"st": _roll_on(dice, "st", count, body, 2), "sz": _roll_on(dice, "sz", 3, body, 2)}
    deftness = d(6, count - 1).roll(dice, "Both Dx")
    for key in ("dx_ph", "dx_m"):
        chars[key] = _roll_on(dice, key, count, deftness, count - 1)
    return chars | {key: _roll_on(dice, key, count) for key in ROLLED_CHARS if key not in chars}


def _roll_on(dice: Roller, key: str, count: int, shared: int = 0, shared_dice: int = 0) -> int:
    own = d(6, count - shared_dice).roll(dice, ROLLED_CHARS[key])
    return Rud(d(6, count)).extend(shared + own, dice)


def _rolled_handedness(dice: Roller) -> str:
    side = "L" if dice.die(4, "Side") == 1 else "R"
    first, second = dice.die(10, "Hd minus"), dice.die(10, "Hd minus")
    if first != second:
        return f"{side}-{(abs(first - second) + 1) // 2}"
    return AMBIDEXTROUS if first == 10 else f"B-{(first + 1) // 2}"


def _species(name: str) -> Species | None:
    return next((s for s in book_species() if identifier(s.name) == identifier(name)), None)


def _language(name: str) -> Language:
    return next(language for language in book_languages() if language.name == name)


def _in_full(language: Language) -> Language:
    costs = language.know or 0, language.fluent or 0, language.read or 0
    know, fluent, read = TONGUE_COSTS.get(language.tongue, costs)
    return replace(language, spoken_lp=Decimal(know + fluent), read_lp=Decimal(read))


def _placed(languages: Iterable[Language]) -> Decimal:
    return sum((language.spoken_lp + language.read_lp for language in languages), Decimal(0))


class RollChars(Action, frozen=True, kw_only=True):
    title = "Roll Chars"

    species: Annotated[str, SpeciesName("Species", help="A human one, or any other.")] = "Valdrean"
    sex: Annotated[str, Choice("Sex", SEXES)] = "Male"
    adventurer: Annotated[bool, Flag("Adventurer", help="4d6 for all but Size.")] = True
    race: Annotated[str, Text("Race")] = ""
    modifiers: Annotated[
        tuple[tuple[str, int], ...],
        CharModifiers("Char modifiers", help="For this species and sex: St +2, Bt −1."),
    ] = ()

    def asks(self, key: str, sheet: Sheet[Any]) -> bool:
        return key not in ("race", "modifiers") or not _species(self.species)

    def born(self, person: Person, dice: Roller) -> Person:
        scores = rolled_chars(dice, adventurer=self.adventurer)
        race, species, modifiers = self.race, self.species, self.modifiers
        if human := _species(species):
            race, species = "Human", human.name
            modifiers = (*human.modifiers.items(), *(WOMEN.items() if self.sex == "Female" else ()))
        for key, modifier in modifiers:
            scores[key] += modifier
        chars = Chars()
        for key, score in scores.items():
            chars = put(chars, key, max(score, 0))
        return replace(person, race=race, species=species, sex=self.sex, chars=chars)

    def apply(self, sheet: Sheet[Person], play: Play) -> Outcome:
        person = self.born(sheet.character, play.dice)
        scores = (f"{label} {get(person.chars, (key,))}" for key, label in ROLLED_CHARS.items())
        return Outcome(person, f"{', '.join(scores)}.")


class RollHandedness(Action, frozen=True, kw_only=True):
    title = "Roll handedness"

    def apply(self, sheet: Sheet[Person], play: Play) -> Outcome:
        handedness = _rolled_handedness(play.dice)
        return Outcome(put(sheet.character, "handedness", handedness), f"Handedness {handedness}.")


def _native_tongues(sheet: Sheet[Person]) -> dict[str, str]:
    if species := _species(sheet.character.species):
        return {name: name for name in species.tongues}
    spoken = (row.name for row in book_languages() if not row.tongue and row.name != OLD_SPEECH)
    return {"": "Another"} | {name: name for name in spoken}


class Train(Action, frozen=True, kw_only=True):
    title = "Training and tongues"

    discipline: Annotated[
        str, Choice("Discipline", {name: name for name in DISCIPLINES} | {"": "None yet"})
    ] = "Fighter"
    native: Annotated[str, Pick("Native tongue", _native_tongues)] = ""
    other: Annotated[str, Text("Its name")] = "Native tongue"
    know: Annotated[int, Whole("LP to Know")] = 2
    fluent: Annotated[int, Whole("LP to be Fluent")] = 4
    read: Annotated[int, Whole("LP to Read", help="0 if it has no written form.")] = 6
    tongue: Annotated[str, Choice("Alignment tongue", TONGUES)] = "lawful"
    old_speech: Annotated[bool, Flag("Know and Read Old Speech")] = True

    def asks(self, key: str, sheet: Sheet[Any]) -> bool:
        if key in ("other", "know", "fluent", "read"):
            return not self.native
        only_for = {"tongue": "Cleric", "old_speech": "Binder"}
        return only_for.get(key, self.discipline) == self.discipline

    def trained(self, person: Person, dice: Roller) -> Person:
        other = Language(name=self.other, know=self.know, fluent=self.fluent, read=self.read)
        languages = [_in_full(_language(self.native) if self.native else other)]
        if self.discipline == "Cleric":
            languages.append(_in_full(_language(f"{TONGUES[self.tongue]} tongue")))
        if self.discipline == "Binder" and self.old_speech:
            speech = _in_full(_language(OLD_SPEECH))
            languages.append(replace(speech, spoken_lp=Decimal(speech.know or 0)))
        further = max(Rud(d(6, 3)).roll(dice, "Language Points"), 0)
        return replace(
            person,
            levels=(Level(name=self.discipline),) if self.discipline else (),
            languages=tuple(languages),
            language_points=_placed(languages) + further,
        )

    def apply(self, sheet: Sheet[Person], play: Play) -> Outcome:
        person = self.trained(sheet.character, play.dice)
        further = plain(sheet.game.sheet(person)["lp_left"].number)
        gains = [f"{level.name} Level 1" for level in person.levels]
        gains += [language.name for language in person.languages]
        return Outcome(person, f"{', '.join(gains)}, and {further} LP to place.")


STEPS = (
    Step(
        "Characteristics",
        "Your characteristics. Strength and Size share two dice, and the two Dexterities all but "
        "one. To use scores rolled at the table, type over them.",
        action=RollChars,
        cards=layout.CHAR_CARDS,
    ),
    Step(
        "Handedness",
        "A d4 gives the side: 1 is left. Two d10s give the wrong hand's minus, which comes off its "
        "Strength, and twice off its Dexterity.",
        action=RollHandedness,
        cards=[layout.HANDS],
    ),
    Step(
        "Training",
        "Basic training gives Level 1. You have your native tongue in full, and 3d6 RUD more "
        "Language Points (LP) to place in the next step.",
        action=Train,
        cards=[layout.LEVELS, layout.LANGUAGES],
    ),
    Step(
        "Languages",
        "Add languages that suit your background, and type the LP that you put into each. Spoken "
        "LP of K let you Know it, and of K + F make you Fluent. Read LP of R let you Read it.",
        cards=[layout.LANGUAGES],
    ),
    Step(
        "Details",
        "Ask your referee for Hit Points, Spell Points and Carrying Capacity: numbers or formulas.",
        cards=[layout.IDENTITY, layout.POINTS],
    ),
    Step(
        "Equipment",
        "Take what your referee allows. Weights are in wt pts: ten to the pound, one to a coin.",
        cards=[layout.WEAPONS, layout.MOVEMENT, layout.ARMOUR, layout.COINS, layout.GEAR],
    ),
)


def random_person(dice: Roller) -> Person:
    choose = dice.random.choice
    species, sex = choose(book_species()), choose(list(SEXES))
    person = Person(name=choose(_NAMES[sex]))
    person = RollChars(species=species.name, sex=sex).born(person, dice)
    person = replace(person, handedness=_rolled_handedness(dice))
    training = Train(
        discipline=choose(DISCIPLINES), native=choose(species.tongues), tongue=choose(list(TONGUES))
    )
    person = _with_lp_placed(training.trained(person, dice), dice)
    usable = [
        w for w in book_weapons() if w.st <= person.chars.st and w.dx_ph <= person.chars.dx_ph
    ]
    return replace(person, weapons=(choose(usable),) if usable else ())


def _with_lp_placed(person: Person, dice: Roller) -> Person:
    """Spend the LP on human languages, learning to speak each and then to read it."""
    languages = list(person.languages)
    human = {name for species in book_species() for name in species.tongues}
    unknown = sorted(human - {language.name for language in languages})
    for name in dice.random.sample(unknown, len(unknown)):
        if left := (person.language_points or 0) - _placed(languages):
            full = _in_full(_language(name))
            spoken = min(left, full.spoken_lp)
            languages.append(
                replace(full, spoken_lp=spoken, read_lp=min(left - spoken, full.read_lp))
            )
    return replace(person, languages=tuple(languages))
