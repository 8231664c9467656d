"""How an Anima Tactics game is shown, and what is offered in it."""
