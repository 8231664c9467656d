"""Brings a database to the current format, in one transaction."""

from collections.abc import Callable

from alembic.migration import MigrationContext
from alembic.operations import Operations

from database.errors import PayloadError
from database.format import version_of
from database.link import Link
from database.migrations.versions import v1_first_tables, v2_whole_campaign

# The nth makes format n. They are imported, not found on disk, so a frozen build cannot leave one out.
MIGRATIONS: list[Callable[[], None]] = [v1_first_tables.upgrade, v2_whole_campaign.upgrade]


def migrate(link: Link) -> None:
    # Alembic alters a table by copying and dropping it, which foreign keys would forbid.
    link.execute("PRAGMA foreign_keys=OFF")
    try:
        with link.sql.begin():
            link.execute("BEGIN IMMEDIATE")
            with Operations.context(MigrationContext.configure(link.sql)):
                for upgrade in MIGRATIONS[version_of(link) :]:
                    upgrade()
            if table := link.value("PRAGMA foreign_key_check"):
                raise PayloadError(f"foreign key of {table}")
            link.execute(f"PRAGMA user_version={len(MIGRATIONS)}")
            link.renew_token()
    finally:
        link.execute("PRAGMA foreign_keys=ON")
