"""Events, refusals and every other string that a user sees, in English and Russian."""
