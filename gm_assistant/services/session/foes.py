"""Playing the foes by the simulator's tactics, in any system that has them."""

from gm_assistant.rules.core.answers import AnyChoice, TargetChoice
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.events import Refused, Word, meaningless
from gm_assistant.rules.core.fight import AnyFight, Combatant
from gm_assistant.rules.core.tactics import Tactics
from gm_assistant.services.session.composer import Composer
from gm_assistant.services.session.draft import Choices
from gm_assistant.services.session.filling import filling_of
from gm_assistant.services.session.midway import ANSWER
from gm_assistant.views.core.form import OptionPick

# So that tactics which get nowhere cannot hold the window.
MOST_STEPS = 200


class _Stop(Exception):
    def __init__(self, why: str | Word, one: Combatant | str = "") -> None:
        self.word = why if isinstance(why, Word) else Word(f"foes.{why}", {"actor": one})


def players_sides(fight: AnyFight) -> set[str]:
    """Those with a player character; where there is none, those with someone who rolls their own dice."""
    everyone = fight.who.values()
    return {one.side for one in everyone if one.sheet.kind == "pc"} or {
        one.side for one in everyone if one.own_dice
    }


class Foes:
    """Good for one key press. It fills in the composer's form, so each step is taken as the GM's would be."""

    def __init__(self, composer: Composer) -> None:
        make = composer.play.system.tactics
        assert make
        self._composer = composer
        self._tactics: Tactics = make()

    @property
    def _fight(self) -> AnyFight:
        return self._composer.play.fight

    def suggest(self) -> None:
        """Fill in the step of whoever acts, for the GM to take or change. Raises `Refused`."""
        self._composer.follow()
        try:
            self._fill_in(self._next_command()[1])
        except _Stop as stop:
            raise Refused([meaningless(stop.word.key, "", **stop.word.values or {})]) from None
        self._composer.say(self._with_caveat(Word("foes.suggested")))

    def play(self) -> int:
        """Take the foes' steps until the table is needed, and leave the reason in the composer's `word`.

        If it stops inside a foe's step, `composer.foes_wait` says to call it again once that is taken.
        """
        composer = self._composer
        if composer.is_shared or composer.set_aside:
            raise Refused([meaningless("seat_play.finish_first", "")])
        composer.reset()
        begun = composer.play.history.cursor
        word, inside = Word("foes.enough", {"count": MOST_STEPS}), False
        try:
            for _ in range(MOST_STEPS):
                self._fill_in(self._foes_command())
                inside = True
                self._take()
                inside = False
        except _Stop as stop:
            word = stop.word
        if inside:
            composer.put_to_phones()
        taken = composer.play.history.cursor - begun
        if taken:
            word = Word("foes.after", {"count": taken, "why": word})
        composer.say(self._with_caveat(word) if taken or inside else word, foes_wait=inside)
        return taken

    def _with_caveat(self, said: Word) -> Word:
        caveat = self._tactics.caveat(self._fight)
        return Word("foes.with_caveat", {"said": said, "caveat": caveat}) if caveat else said

    def _next_command(self) -> tuple[Combatant, Command]:
        fight = self._fight
        if fight.over or len(fight.standing_sides()) < 2:
            raise _Stop("decided")
        if objection := self._tactics.objection(fight):
            raise _Stop(objection)
        command = self._tactics.command(fight, self._composer.random)
        one = fight.who.get(vars(command).get("actor", ""))
        if one is None:
            raise _Stop("nobody_acts")
        return one, command

    def _foes_command(self) -> Command:
        theirs = players_sides(self._fight) | (self._composer.phones.ids() & set(self._fight.sides()))
        if not theirs:
            raise _Stop("no_players")
        one, command = self._next_command()
        if one.side in theirs:
            # Between activations, whom the tactics would pick is the player's to say.
            raise _Stop("players_turn", one if self._fight.turn else one.side)
        if one.own_dice:
            raise _Stop("own_dice", one)
        return command

    def _fill_in(self, command: Command) -> None:
        composer = self._composer
        found = filling_of(composer.play.system, self._fight, command)
        if found is None:
            raise _Stop("no_form")
        composer.fill(found.actor, Choices(found.action.id, found.picked))
        # The tactics answer for everyone. One who has their own dice is offered their usual answer instead.
        if theirs := {pick.name for pick in self._players_picks()} & found.picked.keys():
            picked = {name: value for name, value in found.picked.items() if name not in theirs}
            composer.fill(found.actor, Choices(found.action.id, picked))

    def _players_picks(self) -> list[OptionPick]:
        picks = self._composer.form.picks
        return [pick for pick in picks if isinstance(pick, OptionPick) and self._own_dice_of(pick.put_to)]

    def _take(self) -> None:
        composer = self._composer
        if composer.reasons:
            raise _Stop("refused")
        for pick in self._players_picks():
            weighed = zip(pick.options, composer.weigh(pick), strict=True)
            if sum(not option.reasons and not (plan and plan.reasons) for option, (plan, _) in weighed) > 1:
                raise _Stop("decides", self._fight.who[pick.put_to])
        while True:
            for roll in composer.rolls:
                if roll.own or roll.roller in composer.phones.ids():
                    raise _Stop("rolls", roll.name)
            if names := composer.phones.awaited():
                raise _Stop("decides", names[0])
            composer.submit()
            if composer.question is None:
                return
            if choice := composer.question.choice:
                composer.pick(ANSWER, self._answer(choice))

    def _answer(self, choice: AnyChoice) -> object:
        # Who dodges a blast is asked of the one who casts it, but is for each target to say.
        for id in (choice.chooser, *(choice.among if isinstance(choice, TargetChoice) else ())):
            if one := self._own_dice_of(id):
                raise _Stop("decides", one)
        return self._tactics.choice(self._fight, choice, self._composer.random)

    def _own_dice_of(self, id_or_side: str) -> Combatant | None:
        """One who is at a phone answers for themselves too."""
        at_phones = self._composer.phones.ids()
        players = (one for one in self._fight.who.values() if one.own_dice or one.id in at_phones)
        return next((one for one in players if id_or_side in (one.id, one.side)), None)
