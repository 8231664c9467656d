"""All that a campaign holds, as plain data with every default written out. It runs on any release."""

import hashlib

from pydantic_core import to_jsonable_python as plain

from database.format import VERSION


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


def digest(data):
    return hashlib.sha256(data or b"").hexdigest()


def added_in_format_2(campaign, sheets, encounters):
    from gm_assistant.services.fights.treasure import rewards_of
    from gm_assistant.services.journal.pages import Journal
    from gm_assistant.services.viewers.handout_view import handout_view

    atlas, journal = campaign.maps, Journal(campaign.store)
    maps = [atlas.find(it.id) for it in (*atlas.entries(), *atlas.entries(deleted=True))]
    return {
        "maps": [[plain(it), digest(it and atlas.picture(it))] for it in maps],
        "deleted_maps": [it.name for it in atlas.entries(deleted=True)],
        "stagings": {str(it.id): plain(atlas.staging(it.id)) for it in encounters},
        "rewards": {str(it.id): plain(rewards_of(campaign, it.id)) for it in encounters},
        "pages": {
            str(it.id): it._asdict() | {"text": journal.text(it.id)}
            for it in (*journal.pages(), *journal.deleted())
        },
        "journal_picture": digest(journal.picture(1)),
        "shows_a_handout": handout_view(campaign.store) is not None,
        "sheet_changes": {str(it.id): plain(campaign.roster.annals.of(it.id)) for it in sheets},
    }


def contents_of(campaign):
    roster, encounters = campaign.roster, campaign.encounters
    entries = sorted((*roster.entries(), *roster.deleted()))
    listed = [*encounters.of("prepared", "running", "finished", "party"), *encounters.deleted()]
    added = added_in_format_2(campaign, entries, listed) if VERSION > 1 else {}
    return added | {
        "title": campaign.title,
        "house_rules": plain(campaign.house_rules),
        "disclosure": campaign.store.setting("disclosure"),
        "sheets": {str(it.id): plain(roster.get(it.id)) for it in entries},
        "deleted": sorted(it.id for it in roster.deleted()),
        "drafts": {str(it.id): roster.draft(it.id) for it in entries},
        "portraits": {str(it.id): digest(roster.portrait(it.id)) for it in entries},
        "books": {
            shelf: {it.name: plain(it) for it in campaign.books.entries(shelf)}
            for shelf in campaign.books.shelves
        },
        "encounters": {str(it.id): plain(it) for it in listed},
        "chronicle": [it.id for it in encounters.chronicle()],
        "steps": {str(it.id): steps_of(campaign.play(it.id)) for it in listed if it.status != "prepared"},
    }
