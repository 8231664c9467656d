import pytest

from gm_assistant import systems
from gm_assistant.text.catalog import speaking
from gm_assistant.text.sentences import line_of


@pytest.mark.parametrize("system", systems.names())
def test_the_log_names_a_changed_house_rule_by_its_label(system):
    def said(key):
        return line_of({"key": "event.house_rules", "rule": "", "values": {"keys": [key]}}).detail

    with speaking("ru"):
        assert [
            key for key in systems.get(system).ruleset.house_rules_type.model_fields if said(key) == key
        ] == []
