"""An Irn fight on the shared screens."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.dice import Roll
from gm_assistant.rules.core.fight import Combatant
from gm_assistant.rules.irn import commands, turns
from gm_assistant.rules.irn.allowance import combat_allowance, left
from gm_assistant.rules.irn.arms import arms_of
from gm_assistant.rules.irn.belongings import maximum_of
from gm_assistant.rules.irn.lying import lying_on
from gm_assistant.rules.irn.sheet import IrnSheet, Power, Skill
from gm_assistant.rules.irn.skill_checks import CHECKS
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight
from gm_assistant.text.catalog import formatted, tr
from gm_assistant.text.sentences import clock
from gm_assistant.views.core import gm_tools
from gm_assistant.views.core.form import Action, Form
from gm_assistant.views.core.presenter import Presenter
from gm_assistant.views.core.skill_checks import check_action
from gm_assistant.views.core.tracker import Heading, Meter, Row, Section, Shared, Span
from gm_assistant.views.irn import actions, chips, corrections, items, map_picks, sheets
from gm_assistant.views.irn.declarations import IrnDeclarations

if TYPE_CHECKING:
    from gm_assistant.views.core.map_guide import MapGuide
    from gm_assistant.views.core.seat_guide import SeatGuide


_Reaching = TypeVar("_Reaching", Skill, Power)


def _without_range(it: _Reaching) -> _Reaching:
    """Only a map gives it a meaning."""
    return it if it.range is None else it.model_copy(update={"range": None})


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
            chips=tuple(chips.chips(fight, one)),
            meters=meters,
            spent=now.done or now.used_irn or bool(now.surprise),
            stocks=chips.stocks(one) if one.counters or one.items or one.sheet.items else (),
            says_down=one.dead or chips.rounds_to_live(fight, one) is not None,
        )

    def row_setting(self, fight: IrnFight) -> IrnFight:
        return fight.but(who={}, turn="", extra_strike="", pass_number=0, passes_over=False, lively=False)

    def chip_meanings(self, fight: IrnFight, id: str) -> dict[str, str]:
        return chips.explained(fight, fight.who[id])

    def roll_note(self, fight: IrnFight, roll: Roll, die: int | None) -> str:
        rules = fight.rules
        if roll.purpose != "roll.attack" or roll.part or not (rules.critical or rules.fumble):
            return ""
        if die is not None:
            return tr(f"irn_own.is_{luck}", die=die) if (luck := rules.luck_of(die)) else ""
        ranges = {"critical": rules.critical, "fumble": rules.fumble}
        return ", ".join(tr(f"irn_own.{luck}", faces=faces) for luck, faces in ranges.items() if faces)

    def timeline(self, fight: IrnFight) -> list[Span]:
        casting, effects = [], []
        for one in fight.who.values():
            for it in one.under_way:
                casting.append(
                    Span(one.id, it.power.name, it.since + 1, it.until, "magic", tuple(it.targets), one.id)
                )
            for effect, doses, rounds, _ in lying_on(fight, one) if one.effects else ():
                if effect.by_life:
                    continue  # it has no time to show
                name = f"{effect.name} ×{doses}" if doses > 1 else effect.name
                time = chips.length_text(rounds) if rounds and rounds >= chips.LONG else ""
                if effect.until is None and effect.condition and effect.condition.save:
                    time = tr("irn_own.until_saved")
                effects.append(
                    Span(one.id, name, effect.since + 1, effect.until, "effect", (), effect.source, time)
                )
        return sorted(casting, key=lambda span: span.last or 0) + effects

    def present_round(self, fight: IrnFight) -> int:
        return fight.elapsed + 1

    def sections(self, sheet: IrnSheet) -> list[Section]:
        return sheets.sections(sheet)

    def card(self, fight: IrnFight, id: str) -> list[Section]:
        """With what it holds, in place of what its sheet starts it with."""
        one = fight.who[id]
        sheet = one.sheet.model_copy(update={"items": ()}) if one.sheet.items else one.sheet
        if not fight.map:
            skills = tuple(map(_without_range, sheet.skills))
            irns, spells = (tuple(_without_range(it) for it in each) for each in (sheet.irns, sheet.spells))
            sheet = sheet.model_copy(update={"skills": skills, "irns": irns, "spells": spells})
        numbers, *lists = sheets.sections(sheet)
        held = [items.items_section(tr("irn_sheet.items"), one.items)] if one.items else []
        return [numbers, *held, *lists]

    def shared(self, fight: IrnFight) -> Shared | None:
        if not fight.bag:
            return None
        names = tuple(item.name for item in fight.bag)
        return Shared(items.items_section(tr("irn.the_bag"), fight.bag), names, "take")

    def actor_line(self, fight: IrnFight, id: str) -> str:
        if fight.extra_strike and fight.turn == id:
            return tr("irn_play.extra_strike")
        one = fight.who[id]
        skill = _without_range(one.skill) if one.skill and not fight.map else one.skill
        if skill and skill.cost:
            skill = skill.model_copy(update={"cost": {}})  # the strike itself says its price
        if skill and one.items and (arms := arms_of(one, skill)).weapon:
            return f"{skill.name} ({arms.weapon}), {sheets.skill_text(skill.but(damage=arms.damage))}"
        return f"{skill.name}, {sheets.skill_text(skill)}" if skill else tr("irn.no_skill")

    def actions(self, fight: IrnFight, actor: str) -> list[Action]:
        offered = actions.turn_actions(fight, fight.who[actor]) if actor else []
        check = check_action(CHECKS, fight, actor, "K")
        offered.insert(0, check._replace(group="turn") if fight.at_peace and actor else check)
        if fight.map and actor and fight.who[actor].at:
            offered.append(map_picks.move_action(fight, fight.who[actor]))
        if actor and (fight.who[actor].items or fight.bag):
            offered += items.item_actions(fight, fight.who[actor])
        if fight.in_round:
            # While someone still has a turn, the key asks before it ends the round.
            plan = partial(_end_round, fight)
            offered.append(
                Action("end_round", tr("irn_play.end_round"), "F5", plan, "flow", not fight.turn, twice=True)
            )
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
            *gm_tools.actions(fight, actor, can_end=not fight.at_peace, maximum=_maximum),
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
        if actor == fight.turn and fight.extra_strike:
            return ("attack", "wait")  # one who cannot make it may still have actions left
        return ("attack", "cast", "done") if actor == fight.turn else ("act", "improvise")

    def map_guide(self) -> "MapGuide[IrnFight]":
        from gm_assistant.views.irn.map_guide import IrnGuide

        return IrnGuide(self.ruleset)

    def seat_guide(self) -> "SeatGuide[IrnFight]":
        from gm_assistant.views.irn.seat_guide import IrnSeats

        return IrnSeats()

    def dropped(self, fight: IrnFight, dragged: str, onto: str) -> Command | None:
        return (
            commands.Reorder(target=dragged, place=fight.order.index(onto) + 1)
            if onto in fight.order
            else None
        )

    def quick_sheet(self, name: str, life: int) -> IrnSheet:
        attack = Skill(name=tr("irn_play.plain_attack"), rank=1, damage="d6")
        return IrnSheet(name=name, life=life, kind="template", dexterity_primary=1, skills=(attack,))


def _maximum(one: Combatant, counter: str) -> int | None:
    assert isinstance(one, IrnCombatant)
    return maximum_of(one.sheet, counter)


def _end_round(fight: IrnFight, form: Form) -> Command:
    if fight.turn:
        form.remark(tr("irn_play.turns_left", name=fight.who[fight.turn].name))
    return commands.EndRound()
