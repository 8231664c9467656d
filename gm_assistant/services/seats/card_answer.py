"""The cards that put a question of the step in hand to a seat."""

from functools import partial

from gm_assistant.rules.core.answers import Choice, Shares, TargetChoice
from gm_assistant.services.seats.asking import Ask
from gm_assistant.services.seats.card import Card, Offer
from gm_assistant.services.seats.card_picks import add_plain, add_targets, option_offer
from gm_assistant.services.seats.card_roll import add_roll, roll_about, roll_title
from gm_assistant.services.seats.seat import Sitting
from gm_assistant.services.seats.steps import plan_in
from gm_assistant.services.session.composing import Plan
from gm_assistant.services.session.midway import ANSWER
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.form import OptionPick, Pick, TargetPick
from gm_assistant.views.core.seat_guide import stem

_WEAPONS = ("power", "ability", "item")  # the picks that say what a step is made with


def answer_card(sitting: Sitting, ask: Ask) -> Card:
    composer = sitting.asking.composer
    about = (composer.stage, ask.kind, ask.who, composer.aimed_at)
    if ask.line:
        card = Card("roll", roll_title(sitting, ask.line[0]), (about, roll_about(ask.line)), urgent=True)
        card.notes.append(_what_goes_on(sitting))
        add_roll(card, sitting, ask.line)
        return card
    if sitting.seat.answering != about:
        sitting.seat.answering, sitting.seat.answers = about, {}
    card = Card("answer", "", about, urgent=True)
    choice = composer.question.choice if composer.question else None
    if choice is None:
        _add_picks(card, sitting, ask)
    else:
        card.title = _prompt(sitting, choice)
        if isinstance(choice, Choice):
            _add_choice(card, sitting, choice)
        elif ask.kind == "each":
            _add_own_part(card, sitting, choice, ask.who)
        else:
            _add_target_choice(card, sitting, choice)
    card.notes.append(tr("seat_play.gm_can_answer"))
    return card


def _actor(sitting: Sitting) -> str:
    plan = sitting.asking.composer.plan
    return str(vars(plan.command).get("actor") or "") if plan and plan.command else ""


def _prompt(sitting: Sitting, choice: Choice | TargetChoice) -> str:
    by = choice.chooser if isinstance(choice, TargetChoice) else _actor(sitting)
    if "attack" in (choice.prompt.values or {}) and not sitting.veil.knows_numbers_of(by):
        # Beside the die in the log, a foe's total would give away its bonus.
        return _strikes(sitting, "strikes", choice.chooser)
    return sitting.veil.say(choice.prompt, by=by)


def _strikes(sitting: Sitting, key: str, target: str) -> str:
    said = tr(f"seat_play.{key}", actor=sitting.veil.name(_actor(sitting)), target=sitting.veil.name(target))
    return said if sitting.veil.sees(_actor(sitting)) else said[:1].upper() + said[1:]


def _reworded(sitting: Sitting, picked: dict[str, object]) -> Plan | None:
    """The GM's form is in the GM's language."""
    composer = sitting.asking.composer
    choices = composer.draft.pinned()
    return plan_in(sitting.play, sitting.play.fight, composer.actor, choices._replace(picked=picked))


def _what_goes_on(sitting: Sitting) -> str:
    """Thug 2: Strike → Mira"""
    composer, veil, actor = sitting.asking.composer, sitting.veil, _actor(sitting)
    plan = _reworded(sitting, composer.draft.choices.picked) if veil.sees(actor) else None
    if plan is None or plan.action.group != "turn":
        return ""
    what = plan.action.label
    for pick in plan.form.picks if veil.knows_powers_of(actor) else ():
        if isinstance(pick, OptionPick) and stem(pick) in _WEAPONS and pick.value:
            what += f" ({pick.value})"
    names = ", ".join(veil.name(id) for id in composer.aimed_at if veil.sees(id))
    return f"{veil.name(actor)}: {what}{' → ' if names else ''}{names}"


def _add_picks(card: Card, sitting: Sitting, ask: Ask) -> None:
    asking, veil, answers = sitting.asking, sitting.veil, sitting.seat.answers
    picked = asking.composer.draft.choices.picked | answers
    plan = _reworded(sitting, picked)
    assert plan
    aimed_at = [id for id in asking.composer.aimed_at if id in sitting.ids]
    key = "strikes_you" if len(sitting.mine) == 1 else "strikes" if aimed_at else "helps"
    card.title = _strikes(sitting, key, (aimed_at or [ask.who])[0])
    card.notes.append(_what_goes_on(sitting))
    theirs = asking.picks_of(plan, sitting.key)
    stepping_in = {
        it.name: asking.may_step_in(plan, it, picked) for it in theirs if isinstance(it, TargetPick)
    }
    shown = [pick for pick in theirs if stepping_in.get(pick.name, True)]
    at_once = len(shown) == 1 and isinstance(shown[0], OptionPick)
    # A Reactive ability's tick goes before the list of who may step in, which would push it off the screen.
    for pick in sorted(shown, key=lambda it: (not isinstance(it, OptionPick), isinstance(it, TargetPick))):
        take = partial(answers.__setitem__, pick.name)
        if isinstance(pick, OptionPick):
            offers = [
                option_offer(veil, it, it.value == pick.value and not at_once, reasons)
                for it, reasons in zip(pick.options, asking.against(plan, pick, picked), strict=True)
            ]
            answer = partial(_answer_one, sitting, theirs, pick.name)
            card.one_of(pick.name, "" if at_once else pick.title, offers, answer if at_once else take)
        elif isinstance(pick, TargetPick):
            add_targets(card, veil, pick, stepping_in[pick.name], take)
        else:
            add_plain(card, pick, take)
    if not at_once:
        refused = veil.against(it for it in plan.reasons if it not in asking.composer.reasons)
        answer_all = partial(_answer, sitting, {pick.name: pick.value for pick in theirs})
        card.button("go", tr("seat_play.answer"), answer_all, main=True, refused=refused)


def _answer_one(sitting: Sitting, theirs: list[Pick], name: str, value: object) -> None:
    _answer(sitting, {pick.name: pick.value for pick in theirs} | {name: value})


def _answer(sitting: Sitting, picked: dict[str, object]) -> None:
    for place, (name, value) in enumerate(picked.items()):
        sitting.asking.composer.pick(name, value, remember=not place)
    sitting.steps.carry_on()


def _add_choice(card: Card, sitting: Sitting, choice: Choice) -> None:
    veil, offers = sitting.veil, []
    for option in choice.options:
        id = option.value
        if not (isinstance(id, str) and id in veil.real.who and option.label == veil.real.who[id].name):
            offers.append(option_offer(veil, option, False))
        elif veil.sees(id):
            offers.append(option_offer(veil, option._replace(label=veil.name(id)), False))
    card.one_of(ANSWER, "", offers, lambda value: _answer(sitting, {ANSWER: value}))


def _shares_in_hand(sitting: Sitting) -> Shares:
    midway = sitting.asking.composer.midway
    assert midway and isinstance(midway.answer, dict)
    return dict(midway.answer)


def _add_own_part(card: Card, sitting: Sitting, choice: TargetChoice, id: str) -> None:
    def take(is_in: bool) -> None:
        shares = {it: share for it, share in _shares_in_hand(sitting).items() if it != id}
        sitting.asking.has_answered(id)
        _answer(sitting, {ANSWER: shares | ({id: "whole"} if is_in else {})})

    card.notes.append(_what_goes_on(sitting))
    offers = [Offer(True, tr("seat_play.i_do")), Offer(False, tr("seat_play.i_do_not"))]
    card.one_of(ANSWER, "", offers, take)


def _add_target_choice(card: Card, sitting: Sitting, choice: TargetChoice) -> None:
    answers = sitting.seat.answers
    shares = answers.get(ANSWER, _shares_in_hand(sitting))
    assert isinstance(shares, dict)
    pick = TargetPick(ANSWER, tr("tools.targets"), shares, many=True)
    seen = [id for id in choice.among if sitting.veil.sees(id)]
    add_targets(card, sitting.veil, pick, seen, partial(answers.__setitem__, ANSWER))
    card.button("go", tr("seat_play.answer"), partial(_answer, sitting, {ANSWER: shares}), main=True)
