"""The tables that format 2 has for maps."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.create_table(
        "map",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("deleted", sa.Boolean, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "map_picture",
        sa.Column("digest", sa.String, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("piece", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "encounter_map",
        sa.Column("encounter_id", sa.Integer, sa.ForeignKey("encounter.id"), primary_key=True),
        sa.Column("body", sa.String, nullable=False),
    )
