"""A condition's formulas are stored as written, and read in the language of the log."""

import pytest

from gm_assistant.rules.core.events import Word
from gm_assistant.text.catalog import speaking
from gm_assistant.text.sentences import say


@pytest.mark.parametrize("key", ["damage_each_round", "heal_each_round", "until_saved", "until_made"])
@pytest.mark.parametrize(("language", "shown"), [("en", "d4 + life / 10"), ("ru", "к4 + жизнь / 10")])
def test_a_conditions_formula_is_in_the_language_of_the_log(key, language, shown):
    with speaking(language):
        assert shown in say(Word(f"irn.{key}", {"formula": "d4 + life / 10", "difficulty": 3}))
