"""Format 1: settings, sheets, books, encounters and their steps."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.create_table(
        "setting",
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("body", sa.String, nullable=False),
    )
    op.create_table(
        "sheet",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("kind", sa.String, nullable=False, index=True),
        sa.Column("search_key", sa.String, nullable=False),
        sa.Column("deleted", sa.Boolean, nullable=False),
        sa.Column("body", sa.String, nullable=False),
    )
    op.create_table(
        "portrait",
        sa.Column("sheet_id", sa.Integer, sa.ForeignKey("sheet.id"), primary_key=True),
        sa.Column("image", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "book_entry",
        sa.Column("shelf", sa.String, primary_key=True),
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("body", sa.String, nullable=False),
    )
    op.create_table(
        "encounter",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("status", sa.String, nullable=False),
        sa.Column("deleted", sa.Boolean, nullable=False),
        sa.Column("cursor", sa.Integer, nullable=False),
        sa.Column("played_at", sa.Float, nullable=False),
        sa.Column("notes", sa.String, nullable=False),
        sa.Column("lineup", sa.String, nullable=False),
    )
    op.create_table(
        "archive",
        sa.Column("encounter_id", sa.Integer, sa.ForeignKey("encounter.id"), primary_key=True),
        sa.Column("opening", sa.LargeBinary, nullable=False),
        sa.Column("search_key", sa.String, nullable=False),
    )
    op.create_table(
        "fight_part",
        sa.Column("encounter_id", sa.Integer, sa.ForeignKey("encounter.id"), primary_key=True),
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("body", sa.String, nullable=False),
    )
    op.create_table(
        "step",
        sa.Column("encounter_id", sa.Integer, sa.ForeignKey("encounter.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
    op.create_table("revision", sa.Column("token", sa.String, primary_key=True), sqlite_with_rowid=False)
    op.execute("INSERT INTO revision VALUES ('')")
