import pkgutil

import pytest
import sqlalchemy as sa
from alembic import op
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlmodel import SQLModel

import database.format
from database import layout
from database.backups import list_backups
from database.file import CampaignFile
from database.link import Link
from database.migrations import runner, versions
from database.tables import PortraitRow, SheetRow
from tests.database.support import fails, keys, keys_at, posix_only, put, run, snapshot


def schema(link):
    """As SQLite reports it: Alembic's own comparison overlooks primary keys."""
    tables = link.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
    return {
        (table, pragma): sorted(row[1:] for row in link.execute(f"PRAGMA {pragma}({table})"))
        for (table,) in tables
        for pragma in ("table_info", "foreign_key_list", "index_list")
    }


def test_the_migrations_make_the_schema_of_the_models():
    migrated, created = Link.scratch(), database.format.new_campaign({})
    runner.migrate(migrated)
    assert compare_metadata(MigrationContext.configure(migrated.sql), SQLModel.metadata) == []
    assert schema(migrated) == schema(created)
    assert database.format.version_of(migrated) == database.format.VERSION


def test_the_statements_layout_is_that_of_the_models():
    assert {
        (table.name, column): (column in table.key, table.defaults.get(column))
        for table in layout.TABLES
        for column in table.columns
    } == {
        (table.name, column.name): (column.primary_key, column.default and column.default.arg)
        for table in SQLModel.metadata.tables.values()
        for column in table.columns
    }


def test_every_migration_is_listed_in_order():
    names = [module.name for module in pkgutil.iter_modules(versions.__path__)]
    names.sort(key=lambda name: int(name[1:].partition("_")[0]))
    assert [upgrade.__module__.rpartition(".")[2] for upgrade in runner.MIGRATIONS] == names


@pytest.fixture
def path(tmp_path):
    with CampaignFile.create(tmp_path / "a.db", {"first": ""}) as file, file.write() as connection:
        connection.execute(sa.insert(SheetRow).values(id=1, name="Ёж", kind="", search_key="", body=""))
        connection.execute(sa.insert(PortraitRow).values(sheet_id=1, image=b"png"))
    return file.path


@pytest.fixture
def next_format(monkeypatch):
    def add(upgrade):
        monkeypatch.setattr(runner, "MIGRATIONS", [*runner.MIGRATIONS, upgrade])
        monkeypatch.setattr(database.format, "VERSION", len(runner.MIGRATIONS))

    return add


def add_a_column():
    with op.batch_alter_table("sheet", recreate="always") as sheet:
        sheet.add_column(sa.Column("mood", sa.String, server_default="calm"))
    op.execute("INSERT INTO setting VALUES ('migrated', '')")


def test_an_older_file_is_backed_up_then_migrated_once(path, next_format, tmp_path):
    next_format(add_a_column)
    for key in ("one", "two"):
        with CampaignFile.open(path, backup_root=tmp_path / "backups") as file:
            put(file, key)
            with file.read() as connection:
                query = "SELECT name, mood, image FROM sheet JOIN portrait ON id = sheet_id"
                assert connection.exec_driver_sql(query).all() == [("Ёж", "calm", b"png")]
                assert connection.exec_driver_sql("PRAGMA foreign_keys").scalar() == 1
    [backup] = [backup for backup in list_backups(path, tmp_path / "backups") if backup.before_migration]
    assert (backup.sound, backup.sheets) == (True, 1)
    assert Link.to(backup.path).value("PRAGMA user_version") == database.format.VERSION - 1


@pytest.mark.parametrize("slip", ["SELECT * FROM nowhere", "DELETE FROM sheet"])
def test_a_migration_that_fails_half_way_changes_no_byte(path, next_format, slip):
    next_format(lambda: (add_a_column(), op.execute(slip)))
    before = snapshot(path.parent)
    with fails("damaged"):
        CampaignFile.open(path)
    assert snapshot(path.parent) == before


def test_no_migration_without_its_backup(path, next_format, tmp_path):
    next_format(add_a_column)
    (tmp_path / "backups").write_text("a file where the folder should be")
    before = snapshot(tmp_path)
    with fails("io"):
        CampaignFile.open(path, backup_root=tmp_path / "backups")
    assert snapshot(tmp_path) == before


@posix_only
def test_a_migration_killed_half_way_leaves_the_older_format(path):
    code = """
        from alembic import op
        import database.format
        from database.migrations.runner import MIGRATIONS
        def upgrade():
            op.execute("PRAGMA cache_size=1")
            op.execute(f"PRAGMA user_version={len(MIGRATIONS)}")
            op.drop_table("setting")
            op.execute("CREATE TABLE big AS SELECT zeroblob(500000)")
            die()
        MIGRATIONS.append(upgrade)
        database.format.VERSION += 1
        CampaignFile.open(path)
    """
    run(code, path)
    assert path.with_name("a.db-journal").exists()
    assert keys_at(path) == {"first"}


def test_a_reader_sees_an_older_file_migrated_and_leaves_it_alone(path, next_format, tmp_path):
    next_format(add_a_column)
    before = path.read_bytes()
    with CampaignFile.open(path, writer=False) as file:
        assert keys(file) == {"first", "migrated"}
        with fails("read_only"):
            put(file, "refused")
        file.carry_on_at(tmp_path / "b.db")
        put(file, "taken")
    assert path.read_bytes() == before
    assert keys_at(tmp_path / "b.db") == {"first", "migrated", "taken"}
