"""The campaign file: tables, migrations and backups. Knows no rule."""
