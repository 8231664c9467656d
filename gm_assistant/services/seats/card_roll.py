"""A roll on a card: one tap for each real die, or none if the app is to roll."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

from gm_assistant.rules.core.dice import Roll, as_group, can_show
from gm_assistant.rules.core.formulas.bound import AMOUNTS
from gm_assistant.services.seats.asking import Line
from gm_assistant.services.seats.card import Card, Deed, Json, no
from gm_assistant.services.seats.handles import handle
from gm_assistant.services.seats.seat import Sitting
from gm_assistant.text.catalog import signed, tr
from gm_assistant.text.sentences import formula_text, purpose_text

_MOST_DICE = 6  # of more, the player adds them up
_MOST_TOTALS = 200


def roll_title(sitting: Sitting, roll: Roll) -> str:
    """Dodge: d20 + 4"""
    purpose, dice = purpose_text(roll), formula_text(str(roll.dice))
    # Damage may grow with the margin over a foe's defence, and a side's bonus may be a hidden one's.
    of_a_side = [one for one in sitting.veil.real.who.values() if one.side == roll.roller]
    tells = roll.purpose in AMOUNTS or any(one.gm_only for one in of_a_side)
    if roll.bonus and not (roll.shape or tells):
        dice += " {} {}".format(*signed(roll.bonus).partition(str(abs(roll.bonus)))[:2])
    title = f"{purpose[:1].upper()}{purpose[1:]}: {dice}"
    return f"{roll.name} · {title}" if len(sitting.mine) > 1 and roll.roller in sitting.ids else title


def roll_about(line: Line) -> tuple[object, ...]:
    roll, entry = line
    return (roll.roller, roll.purpose, roll.part, roll.dice, id(entry))


def add_roll(card: Card, sitting: Sitting, line: Line) -> None:
    roll, entry = line
    singles = _single_dice(roll)
    each = singles or [_totals(roll)]
    dice = each * entry.dice(roll)
    prompt = "what_total" if not singles else "what_die" if len(dice) == 1 else "what_dice"
    shown: Json = {
        "name": handle(repr((roll_about(line), len(dice)))),
        "title": roll_title(sitting, roll),
        "prompt": tr(f"seat_play.{prompt}"),
        "dice": [_die(faces) for faces in dice],
    }

    def shows(die: Sequence[int], face: int) -> bool:
        return face in die if singles else min(die) <= face <= max(die) and can_show(roll, (face,))

    def read(faces: object) -> Deed:
        if not isinstance(faces, list) or len(faces) not in (0, len(dice)):
            raise no("give_dice", count=len(dice))
        if not all(type(face) is int and shows(die, face) for face, die in zip(faces, dice, strict=False)):
            raise no("no_such_face")
        throws = [faces[first : first + len(each)] for first in range(0, len(faces), len(each))]
        totals = [as_group(roll.dice).read(it).total if singles else it[0] for it in throws]
        return partial(_call_out, sitting, line, totals)

    card.roll(shown, read)
    if entry.extra_dice == 0 and (price := sitting.asking.guide.extra_die(sitting.veil.real, roll)):
        card.button("extra", tr("seat_play.extra_die"), partial(_add_a_die, sitting, line), note=price)


def _single_dice(roll: Roll) -> list[Sequence[int]]:
    """Empty where their number is not known beforehand, or too great."""
    pools = as_group(roll.dice).pools
    is_plain = not any(pool.explode or pool.again or pool.sides > _MOST_TOTALS for pool in pools)
    if not is_plain or sum(pool.dice for pool in pools) > _MOST_DICE:
        return []
    return [pool.faces for pool in pools for _ in range(pool.dice)]


def _totals(roll: Roll) -> Sequence[int]:
    """Of very many, the lowest ones and the highest: the page then asks for a number between the ends."""
    totals = range(roll.dice.lowest, roll.dice.highest + 1)
    lowest = [total for total in totals[:_MOST_TOTALS] if can_show(roll, (total,))]
    higher = (total for total in reversed(totals[_MOST_TOTALS:]) if can_show(roll, (total,)))
    return [*lowest, *islice(higher, 1)]


def _die(faces: Sequence[int]) -> Json:
    is_usual = list(faces) == list(range(1, len(faces) + 1))
    return {"sides": len(faces)} if is_usual else {"sides": len(faces), "faces": list(faces)}


def _call_out(sitting: Sitting, line: Line, totals: list[int]) -> None:
    asking = sitting.asking
    is_in_hand = any(entry is line[1] for _, entry in asking.composer.dice.lines)
    asking.questions.call_out(*line, totals)
    if is_in_hand:
        sitting.steps.carry_on()


def _add_a_die(sitting: Sitting, line: Line) -> None:
    line[1].extra_dice = 1
    sitting.asking.composer.dice_changed()
