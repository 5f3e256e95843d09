"""Making a character by the book's dice."""

from decimal import Decimal
from typing import Annotated

from msgspec.structs import replace

from ...dice import Roller, Rud, d
from ...engine.game import Step
from ...engine.model.fields import Choice, Flag, Pick, Text, Whole
from ...engine.model.names import find_named
from ...engine.model.records import get, put
from ...engine.play.moves import Action, Outcome, Play
from ...engine.rules.sheet import Sheet
from ...errors import InputError
from ...numbers import exact, plain
from . import layout
from .character import TONGUES, Chars, Language, Person, Species, book_languages, book_species
from .learning import AlignmentTongue, book_language, lp_placed, mastered, trained, with_language
from .notations import AMBIDEXTROUS, CharModifiers
from .possessions import book_weapons
from .tables import DISCIPLINES, HUMAN_HANDEDNESS, ROLLED_CHARS, WOMEN

OLD_SPEECH = "Old Speech"
SEXES = {"Male": "Male", "Female": "Female"}
_DICE = (2, 3, 4, 5, 6, 8, 10, 12, 20, 100)
_SIDE_DIE, _LEFT, _MINUS_DIE = HUMAN_HANDEDNESS
_NAMES = {
    "Male": ("Aldric", "Brannoc", "Corvin", "Eskil", "Haldor", "Joram", "Tavish", "Wystan"),
    "Female": ("Aslaug", "Brenna", "Edda", "Ilsabet", "Maren", "Oriel", "Sunniva", "Yrsa"),
}


def rolled_chars(dice: Roller, *, adventurer: bool) -> dict[str, int]:
    """3d6 RUD each, or 4d6 for an adventurer's Chars other than Size."""
    count = 4 if adventurer else 3
    body = d(6, 2).roll(dice, "St and Sz")
    chars = {"st": _roll_char(dice, "st", count, body, 2), "sz": _roll_char(dice, "sz", 3, body, 2)}
    dexterity = d(6, count - 1).roll(dice, "Both Dx")
    for key in ("dx_ph", "dx_m"):
        chars[key] = _roll_char(dice, key, count, dexterity, count - 1)
    return chars | {key: _roll_char(dice, key, count) for key in ROLLED_CHARS if key not in chars}


def _roll_char(dice: Roller, key: str, count: int, shared: int = 0, shared_dice: int = 0) -> int:
    own = d(6, count - shared_dice).roll(dice, ROLLED_CHARS[key])
    return Rud(d(6, count)).extend(shared + own, dice)


def _species(name: str) -> Species | None:
    return find_named(book_species(), name)


def _options(sheet: Sheet[Person]) -> dict[str, str]:
    return {species.name: species.name for species in book_species()} | {"": "Another"}


class RollChars(Action, frozen=True, kw_only=True):
    title = "Roll Chars"

    species: Annotated[str, Pick("Species", _options, help="A human one, or another.")] = "Valdrean"
    sex: Annotated[str, Choice("Sex", SEXES)] = "Male"
    adventurer: Annotated[bool, Flag("Adventurer", help="4d6 for all but Size.")] = True
    other_species: Annotated[str, Text("Species name")] = ""
    race: Annotated[str, Text("Race")] = ""
    modifiers: Annotated[
        tuple[tuple[str, int], ...],
        CharModifiers("Char modifiers", help="For this species and sex: St +2, Bt −1."),
    ] = ()

    def asks(self, key: str, sheet: Sheet[Person]) -> bool:
        return key not in ("race", "other_species", "modifiers") or not self.species

    def with_rolled_chars(self, person: Person, dice: Roller) -> Person:
        scores = rolled_chars(dice, adventurer=self.adventurer)
        race, species, modifiers = self.race, self.species or self.other_species, self.modifiers
        if human := _species(self.species):
            race, species = "Human", human.name
            modifiers = (*human.modifiers.items(), *(WOMEN.items() if self.sex == "Female" else ()))
        for key, modifier in modifiers:
            scores[key] += modifier
        chars = Chars()
        for key, score in scores.items():
            chars = put(chars, key, max(score, 0))
        return replace(person, race=race, species=species, sex=self.sex, chars=chars)

    def apply(self, sheet: Sheet[Person], play: Play) -> Outcome:
        person = self.with_rolled_chars(sheet.character, play.dice)
        scores = (f"{label} {get(person.chars, key)}" for key, label in ROLLED_CHARS.items())
        return Outcome(person, f"{', '.join(scores)}.")


class RollHandedness(Action, frozen=True, kw_only=True):
    title = "Roll handedness"

    side_die: Annotated[int, Choice("Side die", {n: f"d{n}" for n in _DICE})] = _SIDE_DIE
    left: Annotated[int, Whole("Left up to", 0, 100, help="Its highest face that is left.")] = _LEFT
    minus_die: Annotated[int, Choice("Minus dice", {n: f"2d{n}" for n in _DICE})] = _MINUS_DIE

    def asks(self, key: str, sheet: Sheet[Person]) -> bool:
        return not _species(sheet.character.species)

    def rolled(self, dice: Roller) -> str:
        if self.left > self.side_die:
            raise InputError(f"Left can go up to {self.side_die} at most on a d{self.side_die}.")
        side = "L" if dice.die(self.side_die, "Side") <= self.left else "R"
        first, second = (dice.die(self.minus_die, "Hd minus") for _ in range(2))
        if first != second:
            return f"{side}-{(abs(first - second) + 1) // 2}"
        return AMBIDEXTROUS if first == self.minus_die else f"B-{(first + 1) // 2}"

    def apply(self, sheet: Sheet[Person], play: Play) -> Outcome:
        # The form may still hold the dice of a species that was chosen before.
        form = RollHandedness() if _species(sheet.character.species) else self
        handedness = form.rolled(play.dice)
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
    tongue: AlignmentTongue = "lawful"
    old_speech: Annotated[bool, Flag("Know and Read Old Speech")] = True

    def asks(self, key: str, sheet: Sheet[Person]) -> bool:
        if key in ("other", "know", "fluent", "read"):
            return not self.native
        only_for = {"tongue": "Cleric", "old_speech": "Binder"}
        return only_for.get(key, self.discipline) == self.discipline

    def trained(self, person: Person, dice: Roller) -> Person:
        other = Language(name=self.other, know=self.know, fluent=self.fluent, read=self.read)
        native = mastered(book_language(self.native) if self.native else other)
        person = with_language(person, replace(native, id="native"))
        if self.discipline:
            person = trained(person, self.discipline, self.tongue)
        if self.discipline == "Binder" and self.old_speech:
            speech = mastered(book_language(OLD_SPEECH))
            speech = replace(speech, id="old_speech", spoken_lp=Decimal(speech.know or 0))
            person = with_language(person, speech)
        further = max(Rud(d(6, 3)).roll(dice, "Language Points"), 0)
        return replace(person, language_points=lp_placed(person) + further)

    def apply(self, sheet: Sheet[Person], play: Play) -> Outcome:
        person = self.trained(sheet.character, play.dice)
        further = (person.language_points or 0) - lp_placed(person)
        gains = [f"{self.discipline} Level 1"] if self.discipline else []
        gains += [language.name for language in person.languages]
        return Outcome(person, f"{', '.join(gains)}, and {plain(exact(further))} LP to place.")


STEPS = (
    Step(
        "Characteristics",
        "Strength and Size share two dice, and the two Dexterities all but "
        "one. To use scores rolled at the table, type over them: what you type is final, "
        "so include your modifiers.",
        action=RollChars,
        cards=layout.CHAR_CARDS,
    ),
    Step(
        "Handedness",
        "For humans a d4 gives the side (1 is left), and two d10s the wrong hand's minus, which "
        "comes off its Strength, and twice off its Dexterity. For another species, pick the dice "
        "that its People page gives.",
        action=RollHandedness,
        cards=[layout.HANDS],
    ),
    Step(
        "Initial Basic Training",
        "Most adventurers finish it in their youth, and it gives Level 1. You have your native "
        "tongue in full, and 3d6 RUD more Language Points (LP) to place in the next step.",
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
        "Type a name beside the portrait. If your table has its own Hit Points, Spell Points or "
        "Carrying Capacity, type them as numbers or formulas.",
        cards=[layout.IDENTITY, layout.POINTS],
        asks_for_name=True,
    ),
    Step(
        "Spells and Faith",
        "List any spells that you start with. Put your Faith into gods as you like: each point "
        "goes to one god, and only those that the god accepts have any effect.",
        cards=[layout.SPELLS, layout.FAITH],
    ),
    Step(
        "Mounts",
        "If you have a horse or mule, pick its kind and then name it. In the next step you can put "
        "your gear on it.",
        cards=[layout.MOUNTS, layout.MOUNT_RATES],
    ),
    Step(
        "Equipment",
        "Take what your referee allows. Weights are in wt pts: ten to the pound, one to a coin.",
        cards=[layout.WEAPONS, layout.MOVEMENT, layout.ARMOUR, layout.COINS, layout.GEAR],
    ),
)


def random_person(dice: Roller, discipline: str = "") -> Person:
    choose = dice.random.choice
    species, sex = choose(book_species()), choose(list(SEXES))
    person = Person(name=choose(_NAMES[sex]))
    person = RollChars(species=species.name, sex=sex).with_rolled_chars(person, dice)
    person = replace(person, handedness=RollHandedness().rolled(dice))
    training = Train(
        discipline=discipline or choose(DISCIPLINES),
        native=choose(species.tongues),
        tongue=choose(list(TONGUES)),
    )
    person = _with_lp_placed(training.trained(person, dice), dice)
    usable = [
        w for w in book_weapons() if w.st <= person.chars.st and w.dx_ph <= person.chars.dx_ph
    ]
    return replace(person, weapons=(choose(usable),) if usable else ())


def _with_lp_placed(person: Person, dice: Roller) -> Person:
    """Spend the LP on human languages, learning to speak each and then to read it."""
    human = {name for species in book_species() for name in species.tongues}
    unknown = sorted(human - {language.name for language in person.languages})
    for name in dice.random.sample(unknown, len(unknown)):
        if left := (person.language_points or 0) - lp_placed(person):
            full = mastered(book_language(name))
            spoken = min(left, full.spoken_lp)
            language = replace(full, spoken_lp=spoken, read_lp=min(left - spoken, full.read_lp))
            person = replace(person, languages=(*person.languages, language))
    return person
