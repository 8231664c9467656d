"""An Anima Tactics game on the shared screens."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from gm_assistant.rules.anima import gnosis
from gm_assistant.rules.anima.contact import engaged_with
from gm_assistant.rules.anima.sheet import AnimaSheet
from gm_assistant.rules.anima.skill_checks import AnimaChecks
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaEffect, AnimaFight
from gm_assistant.rules.anima.stats import amount, shot_range, stat
from gm_assistant.rules.anima.victory import leader, levels
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.dice import Roll
from gm_assistant.text.catalog import signed, tr
from gm_assistant.views.anima import actions, attacks, corrections, flow, map_picks, sheets
from gm_assistant.views.anima.sheets import term
from gm_assistant.views.anima.sides import scores
from gm_assistant.views.core import gm_tools
from gm_assistant.views.core.form import Action
from gm_assistant.views.core.presenter import Presenter
from gm_assistant.views.core.scores import Score
from gm_assistant.views.core.skill_checks import check_action
from gm_assistant.views.core.tracker import Chip, Heading, Meter, Row, Section

if TYPE_CHECKING:
    from gm_assistant.views.core.map_guide import MapGuide
    from gm_assistant.views.core.seat_guide import SeatGuide


class AnimaPresenter(Presenter[AnimaFight]):
    lead_title = "anima_play.level_column"
    meter_titles = ("anima_play.ap",)

    def heading(self, fight: AnimaFight) -> Heading:
        if not fight.round:
            return Heading(tr("anima_play.deployment"))
        title = tr("anima_play.turn_of", round=fight.round, turns=max(fight.round, fight.rules.turns))
        if fight.winner:
            return Heading(title, tr("anima_play.side_wins", side=fight.winner))
        if fight.over:
            return Heading(title)
        if fight.decided:
            return Heading(title, tr("anima_play.drawn"))
        return Heading(
            title, tr("anima_play.side_acts", side=fight.side) if fight.side else tr("anima_play.turn_over")
        )

    def public_heading(self, fight: AnimaFight) -> Heading:
        # The side to act is left out: it could be waiting for a GM-only character alone.
        if fight.over and not fight.unseen(fight.winner):
            return self.heading(fight)
        seen = fight.but(who={id: one for id, one in fight.who.items() if not one.gm_only})
        tally = " · ".join(f"{side} {total}" for side, total in levels(seen).items())
        return Heading(self.heading(fight).title, tally)

    def scores(self, fight: AnimaFight) -> list[Score]:
        return scores(fight)

    def score_of(self, fight: AnimaFight, id: str) -> int:
        return amount(fight.rules, fight.who[id], "level")

    def roll_note(self, fight: AnimaFight, roll: Roll, die: int | None) -> str:
        if die is not None or not (side := gnosis.payer(fight, roll)):
            return ""
        # Initiative is rolled in the step that renews the points.
        renewed = roll.purpose == "anima_term.roll_initiative"
        points = gnosis.of_a_turn(fight, side) if renewed else gnosis.left(fight, side)
        return tr("anima_party.gnosis_note", n=points) if points else tr("anima_party.gnosis_none")

    def order(self, fight: AnimaFight) -> Sequence[str]:
        """By side, and the same all game, so that the eye and the hand find a row where it was."""
        sides: dict[str, list[str]] = {}
        for one in fight.who.values():
            sides.setdefault(one.side, []).append(one.id)
        return [id for members in sides.values() for id in members]

    def row(self, fight: AnimaFight, id: str) -> Row:
        one = fight.who[id]
        meters = (Meter(one.ap, max(one.ap, amount(fight.rules, one, "max_ap"))),)
        return Row(
            lead=str(amount(fight.rules, one, "level")),
            chips=tuple(_chips(fight, one)),
            meters=meters if one.standing and fight.round else (),
            spent=one.activated,
        )

    def sections(self, sheet: AnimaSheet) -> list[Section]:
        return sheets.sections(sheet)

    def actor_line(self, fight: AnimaFight, id: str) -> str:
        one = fight.who[id]
        if "berserk" in one.states and not engaged_with(fight, one):
            return tr("anima_play.berserk_line", ap=one.ap)
        attack, damage = (stat(fight.rules, one, name).value for name in ("attack", "damage"))
        return tr("anima_play.actor_line", ap=one.ap, attack=attack, damage=damage)

    def side_line(self, sheets: Sequence[AnimaSheet]) -> str:
        return tr("anima_play.party_levels", n=sum(sheet.level for sheet in sheets))

    def actions(self, fight: AnimaFight, actor: str) -> list[Action]:
        return [
            *flow.actions(fight, actor),
            *(actions.turn_actions(fight, fight.who[actor]) if actor and fight.round else ()),
            flow.contact_action(fight, actor),
            *([map_picks.set_up_action(actor)] if fight.map and not fight.round else ()),
            check_action(AnimaChecks(self.ruleset), fight, actor, "K"),
            *corrections.tools(fight, actor),
            *gm_tools.actions(fight, actor, leader=leader(fight)),
        ]

    def preferred(self, fight: AnimaFight, actor: str) -> Sequence[str]:
        if not fight.round:
            return ("begin_turn",) if fight.deployment else ("deploy",)
        if fight.decided:
            return ("end_fight",)
        if not actor:
            return ("activate", "begin_turn")
        one = fight.who[actor]
        # A melee attack is preselected only on a contact that has been stated.
        if any(other.side != one.side and not other.hidden for other in fight.present(one.contacts)):
            return ("attack", "done")
        if (shot_range(fight.rules, one) or attacks.shots(fight, one)) and "berserk" not in one.states:
            return ("attack", "move", "done")
        return ("charge", "move", "done")

    def map_guide(self) -> "MapGuide[AnimaFight]":
        from gm_assistant.views.anima.map_guide import AnimaGuide

        return AnimaGuide(self.ruleset)

    def seat_guide(self) -> "SeatGuide[AnimaFight]":
        from gm_assistant.views.anima.seat_guide import AnimaSeats

        return AnimaSeats()

    def dropped(self, fight: AnimaFight, dragged: str, onto: str) -> Command | None:
        return flow.toggled_contact(fight, dragged, onto) if dragged != onto else None

    def quick_sheet(self, name: str, life: int) -> AnimaSheet:
        # No level, so that a creature made up on the spot does not decide the game.
        return AnimaSheet(name=name, life=life, kind="template", level=0, attack=4, damage=3, defense=8)


def _effect_text(effect: AnimaEffect) -> str:
    parts = [
        *(f"{term(name)} {signed(value)}" for name, value in effect.bonus.items()),
        *map(term, effect.gives),
        *(tr("anima.without", what=term(power)) for power in effect.takes),
    ]
    return ", ".join([*parts, *[effect.name] * bool(effect.clauses)]) or effect.name


def _chips(fight: AnimaFight, one: AnimaCombatant) -> Iterable[Chip]:
    if one.activated and one.standing:
        yield Chip(tr("anima_play.is_done"))
    if one.off_table:
        yield Chip(tr("anima_cards.is_off_table"), "magic")
    if one.hidden:
        yield Chip(tr("anima_play.is_hidden"), "magic")
    for state, level in one.states.items():
        yield Chip(f"{term(state)} {level}", "effect")
    enemies = engaged_with(fight, one)
    for other in fight.present(one.contacts):
        if other in enemies:
            yield Chip(tr("anima_play.engaged", name=other.name), "warning", about=(other.id,))
        else:
            yield Chip(tr("anima_play.touches", name=other.name), about=(other.id,))
    for effect in (*one.effects, *(aura for aura in one.auras if aura.source != one.id)):
        yield Chip(_effect_text(effect), "effect", "", (effect.source,) if effect.source else ())
    for card in one.cards:
        yield Chip(card.name, public="")
