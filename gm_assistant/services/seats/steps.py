"""Players' finished steps: on their way into the GM's form, and from there to being taken."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from database.errors import StorageError
from gm_assistant.rules.core.events import Refused, Word
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.services.fights.play import Play
from gm_assistant.services.seats.asking import Asking
from gm_assistant.services.seats.card import no
from gm_assistant.services.seats.place import Place
from gm_assistant.services.session import composing
from gm_assistant.services.session.attempt import Attempt
from gm_assistant.services.session.composing import Plan
from gm_assistant.services.session.draft import Choices
from gm_assistant.services.session.foes import Foes


@dataclass(eq=False)
class Sent:
    place: Place
    actor: str
    choices: Choices
    turn: object  # what it was meant for; it lapses when that is over
    for_the_gm: str = ""  # the phrase that says why the GM must look at it


def plan_in(play: Play, fight: AnyFight, actor: str, choices: Choices) -> Plan | None:
    actions = play.system.presenter.actions(fight, actor) if actor in fight.who else []
    action = next((it for it in actions if it.id == choices.action), None)
    return action and composing.plan(play.system.ruleset, fight, action, choices.picked)


class Steps:
    """`tell` is given a place's key, and the phrase that says what became of its step."""

    def __init__(self, asking: Asking, tell: Callable[[str, str], None]) -> None:
        self._asking, self._composer, self._tell = asking, asking.composer, tell
        self.line: list[Sent] = []
        self.wait_for_the_gm = False

    def of(self, key: str) -> Sent | None:
        return next((it for it in self.line if it.place.key == key), None)

    def send(self, sent: Sent) -> None:
        """The seat has found nothing against it, so whatever is against it now is a secret."""
        if sent.choices.action in self._asking.guide.ruled_on:
            sent.for_the_gm = "seat_play.to_rule_on"
        elif self._allowed(sent) is None:
            sent.for_the_gm = "seat_play.meets_a_secret"
        self.line.append(sent)
        self.let_in()

    @property
    def may_let_in(self) -> bool:
        return not self.wait_for_the_gm and any(not it.for_the_gm for it in self.line)

    def let_in(self) -> None:
        """Those that need no word from the GM, as far as they can go without disturbing the form."""
        for sent in list(self.line) if self.may_let_in else ():
            if sent.for_the_gm or sent not in self.line or self._under_way:
                continue
            if (plan := self._allowed(sent)) is None:
                self.drop(sent, "seat_play.lapsed")
                continue
            try:
                if not self._taken_aside(sent, plan) and self._form_is_free:
                    self._fill_in(sent, go=True)
            except StorageError:
                # Only the GM is offered ways on from a failing disk.
                sent.for_the_gm = "seat_play.store_again"

    def approve(self) -> None:
        """Raises `Refused` while another step is being answered."""
        if not self.line:
            return
        if self._under_way:
            raise no("finish_first")
        sent = self.line[0]
        plan = None if sent.for_the_gm else self._allowed(sent)
        if not (plan and self._taken_aside(sent, plan)):
            self._fill_in(sent, go=plan is not None)

    def drop(self, sent: Sent, why: str) -> None:
        self.line.remove(sent)
        self._tell(sent.place.key, why)

    def carry_on(self) -> None:
        """A phone has answered. Hand in the form if nothing else is awaited."""
        composer = self._composer
        while self._is_complete():
            foes_wait, is_ours = composer.foes_wait, composer.foes_wait or composer.sent_by
            try:
                composer.submit()
            except Refused:
                return  # the form shows the GM why
            except StorageError:
                composer.say(Word("seat_play.store_again"), foes_wait=foes_wait)
                raise
            if composer.midway is None:
                if foes_wait:
                    with suppress(Refused, StorageError):
                        Foes(composer).play()
                return
            if not is_ours:
                return  # the GM who made the step answers for the foes in it

    def _is_complete(self) -> bool:
        composer, asking = self._composer, self._asking
        if composer.amending or composer.form.missing or (composer.reasons and not composer.forcing):
            return False
        if not (composer.midway or composer.announced or self._round_needs_no_gm()):
            return False
        if any(entry.lacking(roll) is not None for roll, entry in composer.dice.lines):
            return False
        for ask in asking.open():
            if ask.kind == "round" and not asking.round_in_hand:
                continue
            # The GM's Enter has settled the picks of a step of their own.
            is_a_choice = ask.kind in ("choice", "each") or (ask.kind == "picks" and composer.sent_by)
            if ask.key in asking.connected or (is_a_choice and asking.is_a_players(ask.who)):
                return False
        return True

    def _round_needs_no_gm(self) -> bool:
        """There is nobody left for the GM to declare for."""
        at_phones = self._asking.ids()
        everyone = (one.id in at_phones for one in self._composer.play.fight.who.values() if one.standing)
        return self._asking.round_in_hand and not self.wait_for_the_gm and all(everyone)

    @property
    def _under_way(self) -> bool:
        """Nobody walks away from a strike that has been announced."""
        composer = self._composer
        is_put = composer.announced and not self._asking.round_in_hand
        return bool(composer.midway or composer.amending or composer.set_aside or is_put)

    @property
    def _form_is_free(self) -> bool:
        composer, draft = self._composer, self._composer.draft
        begun = draft.choices.action or draft.own_dice.touched or composer.cursor
        return composer.given_back is not None or not begun

    def _allowed(self, sent: Sent) -> Plan | None:
        play = self._composer.play
        plan = plan_in(play, play.fight, sent.actor, sent.choices)
        if (
            plan is None
            or plan.command is None
            or composing.try_out(play.system.ruleset, play.fight, plan)[1]
        ):
            return None
        return plan

    def _taken_aside(self, sent: Sent, plan: Plan) -> bool:
        """A step that asks nobody anything has no need of the GM's form."""
        composer, asking = self._composer, self._asking
        assert plan.command
        if any(asking.guide.put_to(asking.fight, pick) for pick in plan.form.picks):
            return False
        stale = composer.given_back and composer.actor == sent.actor
        place = self.line.index(sent)
        del self.line[place]
        taken = False
        try:
            with suppress(Refused):
                taken = Attempt(composer.play, plan.command, composer.random, ask_all=True).run()
        finally:
            if not taken:
                self.line.insert(place, sent)
        if taken and stale:
            composer.reset()
        composer.follow()
        return taken

    def _fill_in(self, sent: Sent, *, go: bool) -> None:
        composer = self._composer
        self.line.remove(sent)
        composer.fill(sent.actor, sent.choices)
        composer.sent_by = sent.place.key
        composer.say(Word(sent.for_the_gm or "seat_play.sent_by", {"name": sent.place.name}))
        if go:
            composer.announce()
            self.carry_on()
