"""The card on which everyone at once declares and rolls for the coming round."""

from collections.abc import Sequence
from functools import partial

from gm_assistant.rules.core.answers import AnyChoice, Choice
from gm_assistant.rules.core.events import Refused
from gm_assistant.rules.core.geometry.plane import Point
from gm_assistant.services.seats.aiming import add_aim
from gm_assistant.services.seats.asking import Ask
from gm_assistant.services.seats.card import Card
from gm_assistant.services.seats.card_picks import add_plain, add_targets, option_offer
from gm_assistant.services.seats.card_roll import add_roll, roll_about
from gm_assistant.services.seats.place import place_of
from gm_assistant.services.seats.seat import Sitting
from gm_assistant.services.session.questions import OpenQuestion
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.form import FlagPick, TargetPick


def round_card(sitting: Sitting, ask: Ask) -> Card:
    asking = sitting.asking
    title = tr("seat_play.declare", round=sitting.play.fight.round + 1)
    card = Card("declare", title, (asking.moment, ask.line and roll_about(ask.line)[:3]), urgent=True)
    if asking.joint:
        _add_own_picks(card, sitting)
    for question, choice in asking.declarations(sitting.key):
        _add_declaration(card, sitting, question, choice)
    if ask.line:
        add_roll(card, sitting, ask.line)
    else:
        card.button("ready", tr("seat_play.ready"), partial(_ready, sitting), main=True)
    return card


def who_is_ready(sitting: Sitting, asks: Sequence[Ask]) -> str:
    """Ready: Borislav, Zlata. Waiting for: you, Brother Ilya."""
    asking, fight = sitting.asking, sitting.play.fight
    lacking = [ask.key for ask in asks if ask.kind == "round"]
    seen = (one for one in fight.who.values() if one.standing and sitting.veil.sees(one.id))
    others = [key for one in seen if (key := place_of(fight, one)) in asking.seated and key != sitting.key]
    ready = asking.names(key for key in others if key not in lacking)
    late = [tr("seat_play.you")] * (sitting.key in lacking) + asking.names(
        it for it in others if it in lacking
    )
    said = [tr("seat_play.are_ready", names=", ".join(ready))] if ready else []
    said.append(tr("seat_play.are_awaited", names=", ".join(late)) if late else tr("seat_play.gm_is_awaited"))
    return " ".join(said)


def _add_declaration(card: Card, sitting: Sitting, question: OpenQuestion, choice: AnyChoice) -> None:
    veil, take = sitting.veil, partial(_declare, sitting, question, choice)
    name, title = f"{choice.prompt.key.rpartition('.')[2]}:{choice.chooser}", veil.say(choice.prompt)
    if isinstance(choice, Choice):
        offers = [option_offer(veil, it, it.value == choice.suggested) for it in choice.options]
        card.one_of(name, "", offers, take)
    else:
        seen = [id for id in choice.among if veil.sees(id)]
        add_targets(card, veil, TargetPick(name, title, choice.suggested, many=True), seen, take)
        gathering = sitting.asking.composer.draft.gathering
        if gathering and gathering.declarations.aims_at_ground(choice.chooser):
            aim = partial(_aim_at, sitting, choice.chooser)
            add_aim(card, sitting, gathering.declarations.command(), aim)


def _aim_at(sitting: Sitting, id: str, point: Point) -> None:
    """A point that is out of range must not hold up everyone's round."""
    composer, play = sitting.asking.composer, sitting.play
    assert composer.draft.gathering
    declarations, check = composer.draft.gathering.declarations, play.system.ruleset.check
    tried = declarations.copy()
    tried.aim_at(id, point)
    before = check(play.fight, declarations.command())
    if added := [it for it in check(play.fight, tried.command()) if it not in before]:
        raise Refused(added)
    declarations.aim_at(id, point)
    composer.declarations_changed()


def _declare(sitting: Sitting, question: OpenQuestion, choice: AnyChoice, answer: object) -> None:
    """One player's spell that cannot be paid for must not hold up everyone's round."""
    composer, play = sitting.asking.composer, sitting.play
    gathering = composer.draft.gathering
    assert gathering
    declarations, ruleset = gathering.declarations, play.system.ruleset
    before = ruleset.check(play.fight, declarations.command())
    sitting.asking.questions.answer(question.id, question.revision, answer, speaks_for=sitting.ids)
    added = [it for it in ruleset.check(play.fight, declarations.command()) if it not in before]
    if added and isinstance(choice, Choice):
        declarations.declare(choice, choice.suggested)
        composer.declarations_changed()
        raise Refused(added)


def _add_own_picks(card: Card, sitting: Sitting) -> None:
    """These go straight into the GM's form, as the dice do."""
    composer, guide, play = sitting.asking.composer, sitting.asking.guide, sitting.play
    choices = composer.draft.pinned()
    actions = play.system.presenter.actions(play.fight, "")
    action = next(it for it in actions if it.id == choices.action)
    card.title = action.label
    for pick in composer.draft.plan_of(action, choices.picked).form.picks:
        take = partial(composer.pick, pick.name)
        if guide.use_of(play.fight, action.id, pick) == "gm":
            continue
        if isinstance(pick, TargetPick) and (own := [id for id in pick.among or () if id in sitting.ids]):
            shown = TargetPick(pick.name, pick.title, pick.value, many=True)
            add_targets(card, sitting.veil, shown, own, take)
        elif isinstance(pick, FlagPick) and guide.put_to(play.fight, pick) in sitting.ids:
            add_plain(card, pick, take)


def _ready(sitting: Sitting) -> None:
    sitting.asking.say_ready(sitting.key)
    if sitting.asking.round_in_hand:
        sitting.steps.carry_on()
