"""Sizes far above real use, past which input is refused at once."""

COMBATANTS = 500
SHEETS = 20_000
DICE = 100
SIDES = 1_000
FORMULA_LENGTH = 500
FORMULA_DEPTH = 20  # brackets within brackets, and factors in a row
EXPLOSIONS = 9  # more rolls of one die by the app
SINGLE_DICE = 2_000  # faces written for one group
PRODUCT = 1_000_000_000
NUMBER = 1_000_000
NAME_LENGTH = 200
TEXT_LENGTH = 100_000
EXTRA_DICE = 9
TRIGGERS = 5_000  # fired in one step; a night's rest is 2,880 rounds
ROUNDS_PASSED = 40_000_000  # at once: over twelve years
DERIVED = 200
DERIVED_DEPTH = 10  # derived numbers that name one another
CONDITIONS = 500
DOSES = 100  # of one condition on one combatant
ITEMS = 1_000  # kinds that one combatant, or the bag, holds
FILE_BYTES = 20 * 1024 * 1024
PORTRAIT_BYTES = 1024 * 1024
PORTRAIT_PIXELS = 512
PICTURE_BYTES = 4 * 1024 * 1024  # in the journal
PICTURE_PIXELS = 2_048
