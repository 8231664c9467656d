"""A player's own sheet as it stands in a fight: what lies on them, what they cast, and what they hold."""

from collections.abc import Iterator

from gm_assistant.rules.core.fight import Combatant
from gm_assistant.services.fights.logbook import Logbook
from gm_assistant.services.viewers.player_view import Onlooker
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.away import away_chips
from gm_assistant.views.core.holdings import counter_facts
from gm_assistant.views.core.tracker import Fact, Section


def sheet_view(play: Logbook, onlooker: Onlooker, id: str) -> list[Section]:
    """Only for a combatant whom the viewer plays. What changes in a fight comes first."""
    fight, presenter = play.fight, play.system.presenter
    shared = presenter.shared(fight)
    sections = [
        Section(tr("seat_reading.now"), tuple(_states(play, onlooker, fight.who[id]))),
        Section(tr("seat_reading.counters"), tuple(counter_facts(fight.who[id]))),
        *presenter.card(fight, id),
        *([shared.section] if shared else []),
    ]
    return [it for it in sections if it.facts]


def _states(play: Logbook, onlooker: Onlooker, one: Combatant) -> Iterator[Fact]:
    presenter = play.system.presenter
    row = presenter.row(play.fight, one.id)
    if play.fight.between_equals:
        # A side has several, so its banner cannot say these.
        yield Fact(tr("seat_reading.life_left"), f"{one.life} / {one.sheet.life}")
        for title, meter in zip(presenter.meter_titles, row.meters, strict=False):
            yield Fact(tr(title), f"{meter.left} / {meter.full}")
    meanings = presenter.chip_meanings(play.fight, one.id)
    for chip in (*away_chips(one), *row.chips):
        text = onlooker.chip_text(one.id, chip)
        if text == "":
            # They feel a foe's power on them, but learn neither its name nor its numbers.
            yield Fact(tr("seat_reading.unnamed"), "")
        elif text:
            yield Fact(text, meanings.get(chip.text, ""))
