"""The card on which a player puts a step together."""

from collections.abc import Sequence
from functools import partial

from gm_assistant.rules.core.geometry.plane import Point
from gm_assistant.services.seats.aiming import add_aim
from gm_assistant.services.seats.card import Card, Offer
from gm_assistant.services.seats.card_picks import add_plain, add_targets, option_offer
from gm_assistant.services.seats.seat import Sitting
from gm_assistant.services.session import composing
from gm_assistant.services.session.composing import Plan
from gm_assistant.services.session.draft import Choices
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.form import Action, OptionPick, Pick, TargetPick

_NAMED_ON_THE_BUTTON = 2


class TurnCard:
    """All is worked out in the fight as the seat knows it."""

    def __init__(self, sitting: Sitting, actors: Sequence[str], *, in_turn: bool) -> None:
        self._sitting, self._veil, self._guide = sitting, sitting.veil, sitting.asking.guide
        self._fight, self._system, self._hand = sitting.veil.fight, sitting.play.system, sitting.seat.hand
        self._actors, self._in_turn = actors, in_turn
        self._actor = self._hand.actor if self._hand.actor in actors else actors[0]
        self._has_more = False

    def card(self) -> Card:
        sitting, hand, veil = self._sitting, self._hand, self._veil
        urgent = self._in_turn and not sitting.play.is_party
        title = tr("seat_play." + ("your_turn" if urgent else "at_peace" if self._in_turn else "out_of_turn"))
        card = Card("turn", title, (sitting.turn, self._in_turn), urgent=urgent)
        if len(self._actors) > 1:
            offers = [Offer(id, veil.name(id), "", id == self._actor) for id in self._actors]
            card.one_of("actor", tr("seat_play.who_acts"), offers, lambda id: hand.begin(id, ""), chips=True)
        if self._in_turn:
            line = self._system.presenter.actor_line(self._fight, self._actor)
            card.notes.append(f"{veil.name(self._actor)}: {line}" if len(sitting.mine) > 1 else line)
        if actions := self._actions():
            plan = self._plan_in_hand(actions)
            self._add_actions(card, actions, plan)
            self._add_form(card, plan)
        else:
            card.notes.append(tr("seat_play.tell_the_gm"))
        if self._has_more:
            label = tr("seat_play.less" if hand.more else "seat_play.more")
            card.button("more", label, partial(setattr, hand, "more", not hand.more))
        if not self._in_turn:
            card.button("back", tr("seat_play.back"), partial(setattr, hand, "out_of_turn", False))
        return card

    def _actions(self) -> list[Action]:
        offered = self._system.presenter.actions(self._fight, self._actor)
        ids = list(self._guide.actions)
        actions = sorted(
            (it for it in offered if it.group == "turn" and it.id in ids), key=lambda it: ids.index(it.id)
        )
        actions = [it for it in actions if self._own_first(it) is not None]
        if self._in_turn:
            return actions
        if reactions := [it for it in actions if it.id in self._guide.everyones]:
            return reactions
        # Those are left out which only the turn would allow.
        return [it for it in actions if not self._planned(it, {}).reasons]

    def _own_first(self, action: Action) -> dict[str, object] | None:
        """Where the options are everyone's, the picks that make the action the seat's. None if none do."""
        if action.id not in self._guide.everyones:
            return {}
        for pick in self._planned(action, {}).form.picks[:1]:
            if isinstance(pick, OptionPick) and not self._is_own(pick, pick.value):
                own = (it.value for it in pick.options if self._is_own(pick, it.value))
                return next(({pick.name: value} for value in own), None)
        return {}

    def _is_own(self, pick: OptionPick, value: object) -> bool:
        return self._guide.owner_of(pick, value) in ("", *self._sitting.ids)

    def _planned(self, action: Action, picked: dict[str, object]) -> Plan:
        return composing.plan(self._system.ruleset, self._fight, action, picked)

    def _plan(self, action: Action, picked: dict[str, object]) -> Plan | None:
        if (own := self._own_first(action)) is None:
            return None
        who = self._fight.who
        known = {
            name: {id: it for id, it in value.items() if id in who} if isinstance(value, dict) else value
            for name, value in picked.items()
        }
        plan = self._planned(action, own | known)
        # What was picked may have gone, and the default be someone else's.
        options = (pick for pick in plan.form.picks if isinstance(pick, OptionPick))
        return plan if all(self._is_own(it, it.value) for it in options) else self._planned(action, own)

    def _plan_in_hand(self, actions: list[Action]) -> Plan:
        hand, by_id = self._hand, {it.id: it for it in actions}
        is_begun = hand.action in by_id and hand.actor == self._actor
        if is_begun and (plan := self._plan(by_id[hand.action], hand.dragged | hand.picked)):
            return plan
        hand.begin(self._actor, "")
        preferred = [id for id in self._system.presenter.preferred(self._fight, self._actor) if id in by_id]
        plans = [plan for id in preferred or list(by_id)[:1] if (plan := self._plan(by_id[id], {}))]
        # Giving the turn up is not preselected for one who may only have to walk closer.
        if any(reason.rule.startswith("MAP-") for plan in plans for reason in plan.reasons):
            plans = [plan for plan in plans if not plan.action.instant]
        return next((it for it in plans if it.command and not it.reasons), plans[0])

    def _add_actions(self, card: Card, actions: list[Action], plan: Plan) -> None:
        shown = [
            it
            for it in actions
            if it.id == plan.action.id
            or not self._in_turn
            or self._shows(self._guide.actions[it.id] == "rare")
        ]
        offers = [Offer(it.id, it.label, "", it.id == plan.action.id, key=it.id) for it in shown]
        card.one_of("action", "", offers, partial(self._hand.begin, self._actor), chips=True)

    def _shows(self, is_rare: bool) -> bool:
        self._has_more |= is_rare
        return self._hand.more or not is_rare

    def _add_form(self, card: Card, plan: Plan) -> None:
        action, veil = plan.action, self._veil
        picked = dict(self._hand.dragged)
        aimed: list[str] = []
        for pick in plan.form.picks:
            use = self._guide.use_of(self._fight, action.id, pick)
            if self._guide.put_to(self._fight, pick) not in ("", *self._sitting.ids):
                continue
            if use == "gm":
                if isinstance(pick, TargetPick) and pick.many and (ids := list(pick.value)):
                    card.notes.append(f"{pick.title}: {', '.join(map(veil.name, ids))}")
                continue
            # Every value is sent, since the whole fight might give other defaults.
            picked[pick.name] = pick.value
            if isinstance(pick, TargetPick) and not aimed:
                aimed = list(pick.value)
            if self._shows(use == "rare" and pick.name not in self._hand.picked):
                self._add_pick(card, action, pick)
            if pick.name == "aim":
                add_aim(card, self._sitting, plan.command, partial(self._aim_at, action.id))
        card.notes += plan.form.told
        names = ", ".join(map(veil.name, aimed)) if len(aimed) <= _NAMED_ON_THE_BUTTON else ""
        label = f"{action.confirm or action.label}{': ' if names else ''}{names}"
        if action.id in self._guide.ruled_on:
            label = tr("seat_play.ask_the_gm")
        send = partial(self._send, Choices(action.id, picked))
        card.button("go", label, send, note=plan.form.price, main=True, refused=self._against(plan))

    def _against(self, plan: Plan) -> str:
        reasons = composing.try_out(self._system.ruleset, self._fight, plan)[1]
        if reasons or plan.problem:
            return self._veil.against(reasons) or plan.problem
        if plan.command is None:
            return tr("seat_play.lacks", what=", ".join(pick.title for pick in plan.form.missing))
        return "" if vars(plan.command).get("actor") in self._sitting.ids else tr("seat_play.not_allowed")

    def _add_pick(self, card: Card, action: Action, pick: Pick) -> None:
        take = partial(self._pick, action.id, pick.name)
        if isinstance(pick, OptionPick):
            options = [it for it in pick.options if self._is_own(pick, it.value)]
            offers = [option_offer(self._veil, it, it.value == pick.value) for it in options]
            card.one_of(pick.name, pick.title, offers, take)
        elif isinstance(pick, TargetPick):
            add_targets(card, self._veil, pick, self._targets(pick), take)
        else:
            add_plain(card, pick, take)

    def _targets(self, pick: TargetPick) -> list[str]:
        """Where a foe is picked, friends and the fallen are rare."""
        fight = self._fight
        side = fight.who[self._actor].side
        among = [
            one for one in fight.present(fight.who if pick.among is None else pick.among) if not one.away
        ]
        at_foes = any(one.side != side for one in fight.present(pick.value))
        return [
            one.id
            for one in among
            if one.id in pick.value or self._shows(at_foes and (one.side == side or not one.standing))
        ]

    def _pick(self, action: str, name: str, value: object) -> None:
        self._hand.actor, self._hand.action = self._actor, action
        self._hand.picked[name] = value

    def _aim_at(self, action: str, point: Point) -> None:
        self._pick(action, "aim", {})
        self._hand.dragged["at"] = point

    def _send(self, choices: Choices) -> None:
        self._sitting.send(self._actor, choices)
