"""The house rules page and the rules reference."""
