"""The tables that format 2 has for an encounter's rewards and a sheet's dated changes."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.create_table(
        "reward",
        sa.Column("encounter_id", sa.Integer, sa.ForeignKey("encounter.id"), primary_key=True),
        sa.Column("body", sa.String, nullable=False),
    )
    op.create_table(
        "sheet_change",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("sheet_id", sa.Integer, sa.ForeignKey("sheet.id"), nullable=False, index=True),
        sa.Column("at", sa.Float, nullable=False),
        sa.Column("body", sa.String, nullable=False),
    )
