"""Alembic migrations of the campaign format. Imported only for a file of an older format."""
