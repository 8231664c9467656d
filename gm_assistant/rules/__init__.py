"""The rules: a state and a command go in, a new state and events come out."""
