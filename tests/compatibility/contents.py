"""All that a campaign holds, as plain data with every default written out. It runs on any release."""

import hashlib

from pydantic_core import to_jsonable_python as plain


def parts_of(fight):
    whole = plain(fight)
    who = whole.pop("who")
    return {"rules": whole.pop("rules"), "table": whole, **{f"who:{id}": one for id, one in who.items()}}


def steps_of(play):
    """Undone ones too."""
    steps = list(play.history.entries())
    if play.history.undone:
        steps.append(play.history.undone)
    return [{"events": it.events, "direction": it.direction, "link": it.link} for it in steps]


def contents_of(campaign):
    roster, encounters = campaign.roster, campaign.encounters
    entries = sorted((*roster.entries(), *roster.deleted()))
    listed = [*encounters.of("prepared", "running", "finished", "party"), *encounters.deleted()]
    return {
        "title": campaign.title,
        "house_rules": plain(campaign.house_rules),
        "disclosure": campaign.store.setting("disclosure"),
        "sheets": {str(it.id): plain(roster.get(it.id)) for it in entries},
        "deleted": sorted(it.id for it in roster.deleted()),
        "drafts": {str(it.id): roster.draft(it.id) for it in entries},
        "portraits": {
            str(it.id): hashlib.sha256(roster.portrait(it.id) or b"").hexdigest() for it in entries
        },
        "books": {
            shelf: {it.name: plain(it) for it in campaign.books.entries(shelf)}
            for shelf in campaign.books.shelves
        },
        "encounters": {str(it.id): plain(it) for it in listed},
        "chronicle": [it.id for it in encounters.chronicle()],
        "steps": {str(it.id): steps_of(campaign.play(it.id)) for it in listed if it.status != "prepared"},
    }
