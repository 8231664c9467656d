"""Plain statements and SQLAlchemy, in one transaction."""

import pytest
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session

from database import diagnosis, encounters, settings, sheets
from database.file import CampaignFile
from database.tables import Setting


@pytest.fixture
def path(tmp_path):
    CampaignFile.create(tmp_path / "a.db", {}).close()
    return tmp_path / "a.db"


def stored(path):
    with CampaignFile.open(path) as file, file.reading() as sql:
        return settings.everything(sql)


def write_both_ways(file):
    with file.writing() as link:
        settings.put(link, "before", 1)
        with file.write() as connection, Session(connection) as session:
            session.add(Setting(key="session", body="2"))
            session.commit()
        settings.put(link, "after", 3)


def test_sqlalchemy_joins_an_open_transaction_without_losing_it(path):
    with CampaignFile.open(path) as file:
        write_both_ways(file)
    assert stored(path) == {"before": 1, "session": 2, "after": 3}


def test_a_sessions_commit_does_not_outlive_a_failed_transaction(path):
    with CampaignFile.open(path) as file:
        with pytest.raises(ZeroDivisionError), file.writing():
            write_both_ways(file)
            raise ZeroDivisionError
        with file.write() as connection:
            settings.put(connection, "later", 4)
    assert stored(path) == {"later": 4}


def test_a_fields_name_cannot_carry_sql(path):
    with CampaignFile.open(path) as file, file.writing() as sql:
        id = encounters.add(sql, name="Ford", status="prepared")
        with pytest.raises(KeyError, match="encounter has no column"):
            encounters.change(sql, id, **{'name") = (1) --': ""})


def test_a_listed_sheet_is_read_by_name_as_in_the_release(path):
    with CampaignFile.open(path) as file, file.write() as sql:
        sheets.add(sql, [{"name": "Ёж", "kind": "npc", "search_key": "еж", "body": {}}])
        assert [(it.id, it.name, it.search_key) for it in sheets.listing(sql)] == [(1, "Ёж", "еж")]


def test_the_released_list_of_failures_has_sqlalchemys():
    assert DBAPIError in diagnosis.FAILURES
