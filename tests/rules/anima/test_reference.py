from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.services.library.rulebook import house_rules_of, rules_of
from gm_assistant.systems.anima import SYSTEM


def test_the_reference_has_every_rule_with_this_tables_numbers():
    rules = {rule.number: rule for rule in rules_of(SYSTEM, AnimaRules(costs={"charge": 7}))}
    assert {f"ANI-{number}" for number in range(1, 34)} <= set(rules)
    assert "charge 7" in rules["ANI-5"].text
    for house_rule in house_rules_of(SYSTEM, AnimaRules()):
        assert house_rule.label != house_rule.key
        assert house_rule.mark in dict(rules[house_rule.rule].passages)
