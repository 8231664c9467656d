"""Each pattern reads a family of wordings, and none of their opposites. The cards are our own."""

import pytest

from tests.rules.anima.written_cards import sheet_of

PASSIVE = "Knack"
ATTACK = "o — Trick (Ki, Attack)"
OPEN_COST = "o+ — Trick (Ki, Attack)"
ANSWER = "o — Trick (Ki, Attack, Reactive)"
SHOT = "o — Trick (Ki, Ranged Attack)"
CHARGE = "o — Trick (Ki, Charge)"
DODGE = "o — Trick (Ki, Dodge)"
EFFECT = "o — Trick (Magic, Effect)"
SEEK = "o — Trick (Ki, Seek)"
SHOVE = "Shift an enemy 3 inches in any direction."
FIRST = "Play this as an enemy announces a melee attack on Ann."

# A heading, a text with a gap, the fields of the result or of one of its clauses,
# the wordings that fill the gap, and near misses. A bar separates wordings.
FAMILIES = [
    # Terms of use
    (
        ATTACK,
        "{}.",
        {"limit": "turn"},
        "Once each turn|Restricted to one use a turn",
        "Twice each turn|Not limited to once a turn",
    ),
    (
        ATTACK,
        "{}.",
        {"sacrifice": 2},
        "Ann has to pay 2 LP to play this|Activating Trick requires 2 LP",
        "Ann need not pay 2 LP to play this",
    ),
    (
        ATTACK,
        "{}.",
        {"token": "Ember", "tokens": 2},
        "Trick costs two Ember tokens|You must spend 2 Ember counters in order to use Trick",
        "Trick never costs two Ember tokens",
    ),
    (
        ATTACK,
        "{} Ann is hidden.",
        {"what": "hidden"},
        "Usable only while|Only play this if",
        "Never usable while|This can be used if",
    ),
    (
        ATTACK,
        "Usable only {}.",
        {"what": "after_throw"},
        "after an attack that throws its target|following an attack which inflicts Throw",
        "after an attack that never causes Throw|before an attack that throws its target",
    ),
    (
        ATTACK,
        "Usable only right after a Charge, and {}.",
        {"what": "after_charge", "of": "other"},
        "must target the same unit|has to be aimed at the same enemy as before",
        "must attack the same unit that was not hit|cannot target the same unit",
    ),
    (
        ANSWER,
        "Usable only {}, and must attack that unit.",
        {"what": "after_damage"},
        "when an enemy hurts Ann|as Ann suffers damage caused by an enemy",
        "when Ann hurts an enemy|when a friend hurts Ann",
    ),
    (
        ANSWER,
        "Play this when an enemy in contact with Ann {}.",
        {"what": "after_friend_attacked"},
        "attacks another friend|launches an attack on an ally besides Ann",
        "attacks Ann|attacks another enemy",
    ),
    (
        EFFECT,
        "Play this {}. That unit gains +1 Armor.",
        {"what": "after_dodge"},
        "right after an ally dodges successfully|as soon as any friend successfully dodges",
        "after an ally dodges unsuccessfully|after an enemy dodges successfully",
    ),
    (
        OPEN_COST,
        "{}.",
        {"per": "extra", "number": 2},
        "Ann may pay up to 3 more AP to get +2 Damage|Per extra AP paid, it gains +2 Damage",
        "Ann may not pay 1 more AP to get +2 Damage|Per extra AP paid, it loses +2 Damage",
    ),
    (
        ATTACK,
        "Ann gets {}.",
        {"extra": "life", "extra_most": 4},
        "extra Attack matching the LP she gives up, at most 4"
        "|a bonus to Attack equivalent to the LP she sacrifices (max 4)",
        "extra Attack matching the LP she gives up, at least 4",
    ),
    (
        EFFECT,
        "Ann gains +X Damage. X {}.",
        {"extra": "life"},
        "is the LP Ann gives up|is equal to the number of LP she sacrifices (max 2)",
        "is not the LP Ann gives up",
    ),
    (
        ATTACK,
        "Ann strikes every enemy within 2 inches. {}.",
        {"separately": True},
        "Roll each attack individually|Every attack is resolved on its own",
        "Do not roll each attack individually",
    ),
    (
        ATTACK,
        "Ann launches 3 attacks. Every attack {}.",
        {"further": "other"},
        "has to target a new enemy|must be aimed at another target",
        "may target a new enemy",
    ),
    (
        ATTACK,
        "It inflicts Slow Lv 1. Each state {} against Effect 12.",
        {"difficulty": 12},
        "needs its own Resistance test|allows a separate Resistance roll",
        "allows no Resistance roll",
    ),
    (
        EFFECT,
        "A friend gets +1 Armor. {}.",
        {"aim": "ally"},
        "It cannot target Ann|Ann is unable to play this on herself",
        "It can only target Ann",
    ),
    (
        EFFECT,
        f"{SHOVE} {{}}.",
        {"what": "engaged", "negated": True},
        "Engaged units are unaffected|It does not work on an enemy locked in combat",
        "Unengaged units are unaffected|It does not work on a friend locked in combat",
    ),
    (
        CHARGE,
        "{} even though she has moved.",
        {"do": "move_again"},
        "Trick lets Ann charge|Ann is allowed to charge",
        "Ann is not allowed to charge",
    ),
    (
        "o — Trick (Ki, Movement)",
        "Ann moves 4 inches. It {}.",
        {"moves": False},
        "is not treated as a move|never counts as her move this turn",
        "always counts as two moves",
    ),
    # Remarks
    (
        EFFECT,
        "Allies in Ann's Control Zone get +1 Armor. The bonus {} when a unit exits her Control Zone.",
        {"everyone": True},
        "persists|is not lost",
        "is lost|is not kept",
    ),
    (
        EFFECT,
        "Ann may charge for 1 AP less. {}.",
        {"do": "cost"},
        "It applies to special charges too|Special charges are affected as well",
        "It never applies to special charges|Special charges are not affected",
    ),
    (
        PASSIVE,
        "Ann can strike in melee from 3 inches away. {}.",
        {"do": "reach"},
        "It does not apply to charges|Charges are unaffected",
        "It applies to charges|Charges are affected",
    ),
    (
        EFFECT,
        f"{SHOVE} {{}}.",
        {"do": "move"},
        "Obstacles do not block the move|The movement bypasses all obstacles"
        "|It can even shift an engaged unit",
        "Obstacles block the move|The movement never ignores obstacles",
    ),
    (
        EFFECT,
        "An enemy loses 2 LP. {}.",
        {"direct_damage": 2},
        "Armor does not reduce the loss|The LP loss ignores Armor",
        "Armor reduces the loss",
    ),
    (
        EFFECT,
        "Ann is immune to damage. {}.",
        {"do": "unharmed"},
        "It won't stop a sacrifice|Sacrifices are unaffected",
        "It stops a sacrifice|Sacrifices are affected",
    ),
    (
        PASSIVE,
        "Ann takes at most 4 damage per attack. Several attacks {}.",
        {"do": "cap"},
        "each deal up to 4 damage|can each inflict 4 damage",
        "can each inflict 9 damage|cannot each inflict 4 damage",
    ),
    (
        PASSIVE,
        "Ann is unable to kill an enemy. When she drops an enemy {}.",
        {"do": "spare"},
        "to zero LP, it survives on 1 LP|below 1 LP, that unit stays at 1 LP",
        "to zero LP, it never survives on 1 LP|of level 30 or less below 1 LP, it stays at 1 LP",
    ),
    (
        ANSWER,
        f"{FIRST} {{}}.",
        {"moment": "defense"},
        "It strikes first|It happens before the incoming attack"
        "|If it kills the attacker, that attack is cancelled",
        "It happens after the incoming attack|If it kills the attacker, that attack is resolved",
    ),
    # Orders
    (
        ATTACK,
        "On a hit, {} the victim into contact with Ann.",
        {"name": "contact"},
        "pull|Ann drags",
        "never pull|Ann cannot drag",
    ),
    (
        EFFECT,
        "{}.",
        {"do": "off_table"},
        "Take Ann off the battlefield|Ann leaves the board",
        "Ann never leaves the board",
    ),
    (
        EFFECT,
        "Return Ann to any spot on the table{}.",
        {"name": "table"},
        "| where she can legally stand",
        " where she cannot stand| where she started",
    ),
    (
        EFFECT,
        "{} by 2.",
        {"name": "armor", "number": -2},
        "Lower Ann's Armor|Cut her Armor value",
        "Lower the target's Armor",
    ),
    (
        PASSIVE,
        "{} 10 inches.",
        {"do": "zone", "number": 10},
        "Ann has a Control Zone of|Her Control Zone measures",
        "Her Control Zone shrinks by",
    ),
    (
        PASSIVE,
        "Ann {} when using Dart.",
        {"do": "stay_hidden"},
        "stays hidden|is never revealed",
        "is revealed|never stays hidden",
    ),
    (PASSIVE, "Dart {} intercepted.", {"do": "no_intercept"}, "is never|won't be", "is always|can be"),
    (
        PASSIVE,
        "{} -3 on its roll.",
        {"do": "hold", "number": 3},
        "An enemy trying to escape from Ann takes|Any enemy who tries to escape from Ann suffers",
        "A friend trying to escape from Ann takes",
    ),
    (
        EFFECT,
        "{} a Ki ability while inside Ann's Control Zone loses 2 LP.",
        {"when": "uses_ability"},
        "Each enemy using|An enemy who activates",
        "Each enemy not using|Each friend using",
    ),
    (
        SEEK,
        "{}.",
        {"do": "seek", "reach": 3},
        "For this Seek, her Control Zone grows by 3 inches|Trick adds +3 inches to Ann's Control Zone",
        "For this Seek, her Control Zone is reduced by 3 inches",
    ),
    (
        EFFECT,
        "{} by enemies in Ann's Control Zone end.",
        {"do": "end_upkeeps"},
        "All abilities maintained|Abilities which are sustained",
        "Abilities not maintained",
    ),
    (
        EFFECT,
        "{} 5 damage of one attack on an ally.",
        {"do": "soak"},
        "Absorb|It blocks at most",
        "It blocks all but|It adds",
    ),
    # Predicates
    (
        ATTACK,
        "It {}.",
        {"do": "no_damage"},
        "inflicts no damage|never deals any damage",
        "deals damage|never deals no damage",
    ),
    (
        ATTACK,
        "It {} a critical.",
        {"do": "sure_critical"},
        "is always|always scores",
        "is never|never scores",
    ),
    (
        ATTACK,
        "It {} 7.",
        {"do": "fixed_die", "number": 7},
        "counts as a roll of|is treated as if you had rolled a",
        "never counts as a roll of",
    ),
    (
        ATTACK,
        "{}.",
        {"do": "ignore_armor"},
        "It bypasses Armor|The victim's Armor does not count",
        "It does not bypass Armor|The victim's Armor is not ignored",
    ),
    (
        ATTACK,
        "It gains {}.",
        {"per": "life_missing"},
        "extra Damage matching her missing LP|+1 Damage per LP she has lost",
        "extra Damage matching her remaining LP",
    ),
    (
        ATTACK,
        "It gains {}.",
        {"per": "other_armor"},
        "an Attack bonus matching the victim's Armor|+X Damage, where X is the defender's Armor",
        "an Attack bonus matching her Armor",
    ),
    (
        ATTACK,
        "Ann {} the damage dealt.",
        {"do": "heal", "per": "amount"},
        "regains as many LP as|heals LP matching",
        "loses LP matching",
    ),
    (
        PASSIVE,
        "Any time Ann slays an enemy, {} all AP.",
        {"per": "max_ap", "on": "self"},
        "she regains|they recover",
        "she loses",
    ),
    (
        PASSIVE,
        "Ann regains 2 LP {} Recovery Phase.",
        {"when": "turn_begins"},
        "during each|at the start of every",
        "before the first",
    ),
    (
        PASSIVE,
        "When Ann is wounded, {} 1 AP.",
        {"do": "ap", "on": "self"},
        "she regains|Ann recovers",
        "they recover",
    ),
    (
        PASSIVE,
        "Ann {}.",
        {"do": "bar", "name": "heal"},
        "is unable to regain LP by any means|may never be healed",
        "is able to regain LP|cannot be healed by enemies",
    ),
    (
        PASSIVE,
        "Ann {} 4 damage per attack.",
        {"do": "cap"},
        "never suffers more than|takes no more than",
        "takes at least|suffers more than",
    ),
    (
        PASSIVE,
        "Ann {}.",
        {"do": "free"},
        "can dodge at no cost|is able to dodge without paying any AP",
        "is unable to dodge for free",
    ),
    (
        PASSIVE,
        "Ann {} when locked in melee.",
        {"do": "shoot_engaged"},
        "can still fire|is allowed to shoot even",
        "can't shoot|is not allowed to shoot",
    ),
    (
        PASSIVE,
        "Ann gets +1 Attack, and her ordinary attacks and charges {} the intangible.",
        {"do": "harm_intangible"},
        "can harm|could also wound",
        "cannot harm",
    ),
    (
        DODGE,
        "It {} the attacker has rolled.",
        {"do": "late_dodge"},
        "can be declared once|could be played right after",
        "cannot be declared once|can be declared before",
    ),
    (
        EFFECT,
        "Ann {}.",
        {"do": "escape"},
        "escapes without rolling|escapes from combat automatically",
        "never escapes automatically",
    ),
    (
        EFFECT,
        "Ann moves at most 3 inches{}.",
        {"do": "move"},
        " along a straight line| (it never causes a crash)|, although she has moved",
        " (it causes a crash)|, unless she has moved",
    ),
    (
        PASSIVE,
        "Any time an enemy in contact with Ann tries to escape{}, Ann makes a free attack on it.",
        {"when": "foe_escapes"},
        "| (whether it succeeds or fails)",
        ", unless it succeeds",
    ),
    (ATTACK, "It {} intercepted.", {"do": "no_intercept"}, "is never|won't be", "is always"),
    (
        ATTACK,
        "Ann {}.",
        {"applied": True},
        "launches an ordinary attack|rolls no dice",
        "rolls no dice twice",
    ),
    (ATTACK, "Ann has Critical Mastery {} this attack.", {"do": "power"}, "on|during", "except on"),
    (
        ATTACK,
        "Once this is over, Ann {} the victim's remaining LP.",
        {"per": "other_life"},
        "loses LP matching|suffers damage equivalent to",
        "regains LP matching",
    ),
    (
        ATTACK,
        "When it slays a unit, Ann {} this turn.",
        {"do": "keeps_life"},
        "loses no LP|is unable to lose any LP",
        "is able to lose LP",
    ),
    (ATTACK, "Once this is over, Ann {} Dart.", {"do": "lose"}, "forfeits|loses the ability", "never loses"),
    (
        ATTACK,
        "Once this is over, her Damage {} the secondary value.",
        {"do": "secondary"},
        "drops to|becomes",
        "never drops to",
    ),
    (
        ATTACK,
        "Ann launches 2 attacks. When the second {}, the victim gets Slow Lv 1.",
        {"do": "state"},
        "inflicts any damage|does damage",
        "does no damage",
    ),
    (CHARGE, "Ann {} 14 inches.", {"range": 14}, "charges as far as|can charge at most", "charges at least"),
    (
        ANSWER,
        "It {} the incoming attack.",
        {"reactive": True},
        "happens right after|strikes following",
        "happens before",
    ),
    (EFFECT, "Ann {} every negative state.", {"do": "cleanse"}, "sheds|is cured of", "is not cured of"),
    (
        EFFECT,
        "{} in Ann's Control Zone, allies get +1 Armor.",
        {"aura": "friend"},
        "As long as they stay|While they are",
        "While they are not",
    ),
    (
        EFFECT,
        "Play this as a friend announces a ranged attack, to {} by 2 inches.",
        {"name": "range"},
        "extend its range|raise the attack's reach",
        "cut its range",
    ),
    (
        EFFECT,
        f"{SHOVE} It {{}} into melee.",
        {"do": "move"},
        "could also put a unit|can shift an enemy",
        "cannot put a unit",
    ),
    (
        EFFECT,
        "Ann escapes automatically. She {} melee with the move.",
        {"do": "escape"},
        "is unable to enter|may never end in",
        "has to end in",
    ),
    (
        PASSIVE,
        "Ann may attack for 1 AP less. It {} special attacks.",
        {"do": "cost"},
        "also works on",
        "never works on",
    ),
    (
        PASSIVE,
        "Every time Ann attacks or charges, {} by 1 AP.",
        {"do": "cost", "number": -1},
        "cut its cost|its AP cost is lowered",
        "raise its cost",
    ),
    (
        PASSIVE,
        "Ann {} 1 AP once a turn, as a reaction.",
        {"do": "ap"},
        "can regain|is allowed to get",
        "cannot regain",
    ),
    (
        PASSIVE,
        "If Ann {} 2 LP in the Upkeep Phase, she gets +1 Armor this turn.",
        {"sacrifice": 2},
        "gives up",
        "never gives up",
    ),
    (
        PASSIVE,
        "When Ann slays a unit, she {} again although she has moved.",
        {"do": "regain_move"},
        "can move|could perform a move",
        "cannot move",
    ),
    (
        PASSIVE,
        "Ann can attack in melee at 2 inches, {} contact.",
        {"do": "reach"},
        "even when out of|although not in",
        "only when in",
    ),
    (
        PASSIVE,
        "On a critical, Ann launches another attack. Such free attacks {} another.",
        {"do": "attack"},
        "can trigger|could still lead to",
        "cannot trigger",
    ),
    (
        PASSIVE,
        "When Ann slays a unit, put a Gore token on her. Gore tokens {}:\n-2+: Ann gets +1 Armor.",
        {"name": "armor"},
        "give Ann these benefits|grant the bonuses listed below",
        "deny her these benefits",
    ),
    (
        PASSIVE,
        "When Ann is wounded, she loses 1 AP. If she is out of AP, she gets Slow Lv 1 {}.",
        {"do": "state"},
        "instead",
        "at most",
    ),
    # Aiming
    (
        EFFECT,
        "The {} enemy loses 1 AP.",
        {"what": "nearest", "of": "other"},
        "nearest|closest",
        "farthest|second nearest",
    ),
    (
        SHOT,
        "Trick {}.",
        {"do": "shoot_unseen", "name": "in_the_open"},
        "needs no sight|never requires a clear line of sight|ignores line of sight",
        "requires line of sight|never ignores line of sight",
    ),
    (
        PASSIVE,
        "Ann's {} need no sight.",
        {"do": "shoot_unseen"},
        "ranged attacks",
        "attacks|melee attacks",
    ),
    (
        SHOT,
        "It needs no sight. When {}.",
        {"do": "shoot_unseen", "name": "in_cover"},
        "Ann can't see the target, the target counts as in cover"
        "|the victim is out of sight, Trick takes the cover penalty",
        "Ann can see the target, the target has cover|Ann can't see the target, the target has soft cover",
    ),
    (
        SHOT,
        "Range 8. Trick {} a hidden enemy.",
        {"range": 8},
        "never targets|cannot be aimed at",
        "may target|must be aimed at",
    ),
]


def cases(column):
    return [
        pytest.param(it[0], it[1].format(words), it[2], id=it[1].format(words))
        for it in FAMILIES
        for words in it[column].split("|")
    ]


def read(heading, text):
    sheet = sheet_of(
        "Ann", {"o — Dart (Ki, Ranged Attack)": "Range 8.", heading: text}, secondary={"damage": 1}
    )
    return next(it for it in (*sheet.abilities, *sheet.cards) if it.name != "Dart")


def says(entry, fields):
    data = entry.model_dump()
    parts = (data, *data["clauses"], *data.get("needs", ()))
    return any(fields.items() <= part.items() for part in parts)


@pytest.mark.parametrize(("heading", "text", "fields"), cases(3))
def test_a_wording_of_the_family_is_read(heading, text, fields):
    entry = read(heading, text)
    assert entry.applied
    assert says(entry, fields)


@pytest.mark.parametrize(("heading", "text", "fields"), cases(4))
def test_a_near_miss_is_not_applied(heading, text, fields):
    entry = read(heading, text)
    assert not entry.applied
    assert entry.not_applied


@pytest.mark.parametrize(("verb", "number"), [("Raise", 2), ("Lower", -2)])
def test_a_change_goes_the_way_its_verb_says(verb, number):
    assert says(read(EFFECT, f"{verb} Ann's Armor by 2."), {"name": "armor", "number": number})
