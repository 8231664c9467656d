"""What an amendment would change, in words, before it is made (GM-8)."""

from collections.abc import Iterator
from typing import NamedTuple

from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.rules.core.replay import Replayed
from gm_assistant.services.session.amending import Amending
from gm_assistant.text.catalog import tr
from gm_assistant.text.records import Record, record_of
from gm_assistant.text.sentences import line_of, reasons_text, summary


class Objection(NamedTuple):
    number: int
    text: str
    played: Replayed


class Preview(NamedTuple):
    steps: list[str]  # each that would read otherwise
    outcome: list[str]
    objections: list[Objection]
    remarks: list[str]


def preview_of(amending: Amending) -> Preview:
    preview = Preview([], [], [], [])
    made, amendment = amending.made, amending.amendment
    if not amending.form.picks and not amending.rolls:
        preview.remarks.append(tr("amend.nothing_in_it"))
    elif amending.filling is None:
        preview.remarks.append(tr("amend.dice_only"))
    if made is None or not (amending.changes_something or amending.lacks_dice):
        return preview
    for number, played in made.steps.items():
        old = amendment.entries[number].events
        if played.reasons and number != amending.number:
            text = f"{summary(old)} — {reasons_text(played.reasons)}"
            preview.objections.append(Objection(number, text, played))
        elif played.step and (now := _told(list(map(record_of, played.step.events)))) != _told(old):
            is_first = number == amending.number
            preview.steps.append(now if is_first else tr("amend.step_becomes", was=summary(old), now=now))
    if any(played.step for number, played in made.steps.items() if number in amendment.unfaithful):
        preview.remarks.append(tr("amend.corrected_rule"))
    if made.stopped_at is None:
        preview.outcome.extend(
            list(_differences(amendment.play.fight, made.fight)) or [tr("amend.same_outcome")]
        )
    elif made.stopped_at == amending.number:
        preview.remarks.append(tr("amend.needs_a_die"))
    else:
        preview.remarks.append(
            tr("amend.needs_dice", what=summary(amendment.entries[made.stopped_at].events))
        )
    return preview


def _told(records: list[Record]) -> str:
    return "; ".join(line.text for line in map(line_of, records) if line.headline)


def _differences(old: AnyFight, new: AnyFight) -> Iterator[str]:
    for one in new.present(old.who):
        was = old.who[one.id]
        if one.life != was.life:
            yield tr("amend.life", name=one.name, was=was.life, now=one.life)
        for counter in was.counters | one.counters:
            before, after = was.counters.get(counter, "–"), one.counters.get(counter, "–")
            if before != after:
                yield tr("amend.counter", name=one.name, counter=counter, was=before, now=after)
    if old.turn != new.turn:
        was_on, now_on = (it.who[it.turn].name if it.turn else "–" for it in (old, new))
        yield tr("amend.turn", was=was_on, now=now_on)
