"""The look reads its colours line by line, and must find what a reader of TOML would."""

import tomllib

from ui.theme import look


def test_every_role_is_read_as_toml_would_read_it():
    assert look._roles() == tomllib.loads(look._read("colours.toml"))
