"""An Irn fight on the shared screens."""

from collections.abc import Iterable, Sequence
from functools import partial

from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.irn import commands, turns
from gm_assistant.rules.irn.allowance import combat_allowance, left
from gm_assistant.rules.irn.sheet import IrnSheet, Skill
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight
from gm_assistant.text.catalog import formatted, tr
from gm_assistant.text.sentences import clock
from gm_assistant.views.core import gm_tools
from gm_assistant.views.core.form import Action, Form
from gm_assistant.views.core.presenter import Presenter
from gm_assistant.views.core.tracker import Chip, Heading, Meter, Row, Section, Span
from gm_assistant.views.irn import actions, corrections, sheets
from gm_assistant.views.irn.declarations import IrnDeclarations


class IrnPresenter(Presenter[IrnFight]):
    lead_title = "irn_play.init"
    meter_titles = ("irn_play.actions", "irn_play.dodges", "irn_play.other", "irn_play.casts")

    def heading(self, fight: IrnFight) -> Heading:
        title, time = self.public_heading(fight)
        if not fight.in_round:
            return Heading(title, time)
        stage = tr("irn_play.pass", number=fight.pass_number) if fight.turn else tr("irn_play.passes_over")
        return Heading(title, f"{stage} · {time}")

    def public_heading(self, fight: IrnFight) -> Heading:
        if fight.at_peace:
            return Heading(clock(fight.seconds))
        if fight.in_round or fight.over:
            return Heading(tr("irn_play.round", round=fight.round), clock(fight.seconds))
        return Heading(
            tr("irn_play.round", round=fight.round + 1), tr("irn_play.to_begin", clock=clock(fight.seconds))
        )

    def order(self, fight: IrnFight) -> Sequence[str]:
        ordered = set(fight.order)
        rest = [one for one in fight.who.values() if one.id not in ordered]
        if fight.in_round:
            rest.sort(key=lambda one: not one.standing)
        return [*fight.order, *(one.id for one in rest)]

    def upcoming(self, fight: IrnFight) -> Iterable[str]:
        return turns.upcoming(fight)

    def row(self, fight: IrnFight, id: str) -> Row:
        one = fight.who[id]
        skill, now = one.skill, one.now
        meters: tuple[Meter, ...] = ()
        if fight.in_round and one.standing:
            dexterity = max(0, one.sheet.dexterity_primary)
            casts = (
                max(0, one.sheet.intelligence_secondary)
                if one.sheet.instant_spells and not one.casting
                else 0
            )
            meters = (
                Meter(left(fight, one, "combat_actions"), combat_allowance(one)),
                Meter(left(fight, one, "dodges"), dexterity),
                Meter(left(fight, one, "other_actions"), dexterity),
                Meter(left(fight, one, "casts") if casts else 0, casts),
            )
        return Row(
            lead="–" if now.reaction is None else formatted(now.reaction),
            note=f"{skill.name} {formatted(skill.rank)}"
            if skill and not one.casting and one.standing
            else "",
            chips=tuple(_chips(fight, one)),
            meters=meters,
            spent=now.done or now.used_irn or bool(now.surprise),
        )

    def timeline(self, fight: IrnFight) -> list[Span]:
        casting, effects = [], []
        for one in fight.who.values():
            for it in one.under_way:
                casting.append(
                    Span(one.id, it.power.name, it.since + 1, it.until, "magic", tuple(it.targets), one.id)
                )
            for effect in one.effects:
                effects.append(
                    Span(one.id, effect.name, effect.since + 1, effect.until, "effect", source=effect.source)
                )
        return sorted(casting, key=lambda span: span.last or 0) + effects

    def present_round(self, fight: IrnFight) -> int:
        return fight.elapsed + 1

    def sections(self, sheet: IrnSheet) -> list[Section]:
        return sheets.sections(sheet)

    def actor_line(self, fight: IrnFight, id: str) -> str:
        if fight.extra_strike and fight.turn == id:
            return tr("irn_play.extra_strike")
        skill = fight.who[id].skill
        return f"{skill.name}, {sheets.skill_text(skill)}" if skill else tr("irn.no_skill")

    def actions(self, fight: IrnFight, actor: str) -> list[Action]:
        offered = actions.turn_actions(fight, fight.who[actor]) if actor else []
        if fight.in_round:
            # While someone still has a turn, the key asks before it ends the round.
            plan = partial(_end_round, fight)
            offered.append(Action("end_round", tr("irn_play.end_round"), "F5", plan, "flow", not fight.turn))
        elif not fight.at_peace:
            offered.append(
                Action(
                    "begin_round",
                    tr("irn_play.begin_round"),
                    "F5",
                    lambda form: commands.BeginRound(),
                    "flow",
                )
            )
        return [
            *offered,
            *corrections.tools(fight, actor),
            *gm_tools.actions(fight, actor, can_end=not fight.at_peace),
        ]

    def declarations(self, fight: IrnFight) -> IrnDeclarations:
        return IrnDeclarations(fight)

    def preferred(self, fight: IrnFight, actor: str) -> Sequence[str]:
        if fight.at_peace:
            return ()
        if actor == fight.turn and len(fight.standing_sides()) == 1 < len(fight.sides()):
            return ("end_fight",)
        if not actor:
            return ("end_round", "begin_round")
        return ("attack", "cast", "done") if actor == fight.turn else ("act", "improvise")

    def dropped(self, fight: IrnFight, dragged: str, onto: str) -> Command | None:
        return (
            commands.Reorder(target=dragged, place=fight.order.index(onto) + 1)
            if onto in fight.order
            else None
        )

    def quick_sheet(self, name: str, life: int) -> IrnSheet:
        attack = Skill(name=tr("irn_play.plain_attack"), rank=1, damage="d6")
        return IrnSheet(name=name, life=life, kind="template", dexterity_primary=1, skills=(attack,))


def _end_round(fight: IrnFight, form: Form) -> Command:
    if fight.turn:
        form.remark(tr("irn_play.turns_left", name=fight.who[fight.turn].name))
    return commands.EndRound()


def _chips(fight: IrnFight, one: IrnCombatant) -> Iterable[Chip]:
    for pending in one.under_way:
        rounds = pending.until - fight.elapsed
        key = "irn_play.this_round" if rounds == 1 and not fight.at_peace else "irn_play.rounds_to_go"
        unnamed = tr(key, power=tr("irn_play.something"), rounds=rounds)
        yield Chip(tr(key, power=pending.power.name, rounds=rounds), "magic", unnamed)
    if one.now.surprise:
        yield Chip(tr("irn_play.surprised"), "warning")
    if one.now.used_irn:
        yield Chip(tr("irn_play.irn_used"))
    elif one.now.done:
        yield Chip(tr("irn_play.is_done"))
    for effect in one.effects:
        length = "" if effect.until is None else f" {effect.until - fight.elapsed}"
        yield Chip(effect.name + length, "effect", "", (effect.source,) if effect.source else ())
