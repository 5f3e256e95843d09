"""AnimOuch!, the anime skirmish and role-playing game by Steve Gill (1995)."""

from ...engine import Game, Look
from . import layout
from .actions import ChangeForm, Collide, Fall, Heal, TakeHit
from .attack_rolls import AttackRoll, DamageRoll, KnockbackRoll
from .character import Figure
from .combining import Combine
from .creation import STEPS, random_hero
from .rolls import AwarenessRoll, InitiativeRoll, ReflectRoll, SkillRoll, initiative
from .rules import rules
from .spending import AwardPoints, Drain, NewGame, SpendLuck, SpendUse

GAME = Game(
    key="animouch",
    title="AnimOuch!",
    author="Steve Gill",
    blurb="Anime heroes, mechs and monsters, bought with points and played with d6s.",
    look=Look(accent="#b0157a", heading="slanted"),
    character=Figure,
    rules=rules,
    subtitle=layout.subtitle,
    pools=layout.POOLS,
    vitals=layout.VITALS,
    own_pages=layout.PAGES,
    summary=layout.SUMMARY,
    key_values=layout.KEY_VALUES,
    creation=STEPS,
    random=random_hero,
    moves=(
        TakeHit,
        AttackRoll,
        Heal,
        DamageRoll,
        KnockbackRoll,
        InitiativeRoll,
        SkillRoll,
        AwarenessRoll,
        SpendLuck,
        SpendUse,
        ChangeForm,
        Fall,
        Collide,
        Drain,
        ReflectRoll,
        Combine,
        NewGame,
        AwardPoints,
    ),
    damage=TakeHit,
    healing=Heal,
    initiative=initiative,
)
